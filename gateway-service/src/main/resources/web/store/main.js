import { h, render } from "preact";
import { useLoaded, useRoute } from "../common/hooks.js";
import { tags } from "../common/tags.js";
import { menuItem, whenLoaded } from "../common/views.js";
import { isSignedIn, learnShop, loginLink, signOut, takeToken } from "./buyer.js";
import { setClock } from "./clock.js";
import { MyOrders } from "./orders.js";
import { SalePage } from "./sale.js";
import { Shelf } from "./shelf.js";
import { loadingWords, locale, otherLanguage, say, switchLanguage } from "./words.js";

const { a, button, header, li, main, nav, ul } = tags;

function Storefront() {
  const [view = "sales", id] = useRoute();
  const ready = useLoaded(() => Promise.all([setClock(), learnShop()]), "start");
  return [
    header(
      null,
      nav(
        { class: "container" },
        ul(
          null,
          li(null, a({ href: "#/", class: "brand" }, "Seckill")),
          menuItem("/orders", say("orders"), view === "orders"),
          menuItem("/vouchers", say("vouchers"), view === "vouchers"),
        ),
        ul(
          null,
          li(
            null,
            button(
              { class: "secondary outline", lang: otherLanguage.locale, onClick: switchLanguage },
              otherLanguage.name,
            ),
          ),
          isSignedIn()
            ? li(null, button({ class: "secondary outline", onClick: signOut }, say("signOut")))
            : loginLink() && li(null, a({ href: loginLink() }, say("signIn"))),
        ),
      ),
    ),
    main(
      { class: "container", tabIndex: -1 },
      whenLoaded(
        ready,
        () =>
          view === "orders" || view === "vouchers"
            ? h(MyOrders, { key: view, onlyVouchers: view === "vouchers" })
            : id
              ? h(SalePage, { id })
              : h(Shelf, null),
        loadingWords,
      ),
    ),
  ];
}

takeToken();
addEventListener("hashchange", () => takeToken() && location.reload());
// A page's steady clock may stand still while the device sleeps. If this fails, the old reading stays.
addEventListener("visibilitychange", () => document.hidden || setClock().catch(() => null));
document.documentElement.lang = locale;
render(h(Storefront, null), document.body);
