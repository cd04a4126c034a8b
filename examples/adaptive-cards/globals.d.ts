// host.html loads these.
declare const AdaptiveCards: any;
declare const ACData: any;
