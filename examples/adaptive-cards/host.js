// Shows the generator's card. uiproof gives this page the output and the data as `uiproof`.

/** Returns the card with the data filled in, or nothing if it is no template. */
function expand() {
  try {
    return new ACData.Template(JSON.parse(uiproof.output)).expand({ $root: uiproof.data });
  } catch (error) {
    uiproof.invalid(error);
    return undefined;
  }
}

const expanded = expand();
if (expanded) {
  const card = new AdaptiveCards.AdaptiveCard();
  const context = new AdaptiveCards.SerializationContext();
  card.parse(expanded, context);
  // The renderer skips what it does not know, and says so only here.
  for (let i = 0; i < context.eventCount; i++) uiproof.invalid(context.getEventAt(i).message);
  card.onExecuteAction = (/** @type {any} */ action) => uiproof.action(action.getJsonTypeName(), action.data);
  document.body.append(card.render());
}
