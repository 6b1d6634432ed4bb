// Runs in every page before its own scripts. It writes into a copy of the page what the index
// reader cannot see in markup: what takes a click, and what is hidden.
(() => {
  const MAX_CLICKABLE_CHARS = 600; // a larger element takes the clicks of its parts
  const listening = new WeakSet();
  const listen = EventTarget.prototype.addEventListener;
  let elements = [];

  EventTarget.prototype.addEventListener = function (type, ...rest) {
    if (type === "click" && this instanceof Element) listening.add(this);
    return listen.call(this, type, ...rest);
  };

  const points = (element) => element && getComputedStyle(element).cursor === "pointer";
  const takesClick = (element) =>
    (element.onclick || listening.has(element) || (points(element) && !points(element.parentElement))) &&
    element.textContent.length < MAX_CLICKABLE_CHARS &&
    !element.querySelector("a[href]");

  window.bodyxMarkup = () => {
    if (location.href === "about:blank" || document.readyState === "loading" || !document.body) return "";
    const copy = document.implementation.createHTMLDocument().importNode(document.documentElement, true);
    elements = [...document.documentElement.querySelectorAll("*")];
    copy.querySelectorAll("*").forEach((twin, n) => {
      const element = elements[n];
      if (!document.body.contains(element)) return;
      twin.setAttribute("bodyx-n", n);
      if (getComputedStyle(element).display === "none") twin.setAttribute("hidden", "");
      else if (!twin.hasAttribute("data-href") && takesClick(element)) twin.setAttribute("data-href", "");
    });
    return copy.outerHTML;
  };

  // After a timeout, so that the caller has its answer before the page goes away.
  window.bodyxClick = (n) => {
    const click = new MouseEvent("click", { bubbles: true, cancelable: true, view: window });
    setTimeout(() => elements[n]?.dispatchEvent(click));
  };

  window.bodyxScroll = () => {
    for (const element of [document.scrollingElement, ...elements]) {
      if (element.scrollHeight > element.clientHeight) element.scrollTop = element.scrollHeight;
    }
    document.dispatchEvent(new Event("scroll", { bubbles: true }));
  };
})();
