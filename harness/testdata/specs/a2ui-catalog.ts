import { A2uiLitElement, basicCatalog } from "@a2ui/lit/v0_9";
import { Catalog, DynamicStringSchema } from "@a2ui/web_core/v0_9";
import { html } from "lit";
import { customElement } from "lit/decorators.js";
import { z } from "zod";
import { shout } from "@/ui/shout";

const api = { name: "Sign", schema: z.object({ text: DynamicStringSchema }).strict() };

@customElement("shop-sign")
export class Sign extends A2uiLitElement {
  protected readonly api = api;

  render() {
    return html`<h1 style="display: var(--sign, none)">${shout(this.controller.props.text)}</h1>`;
  }
}

export const shopCatalog = new Catalog("shop", [...basicCatalog.components.values(), { ...api, tagName: "shop-sign" }]);
