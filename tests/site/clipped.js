() => {
  const width = document.documentElement.clientWidth;
  const faults = [];
  if (document.documentElement.scrollWidth > width) faults.push("the page scrolls sideways");
  for (const each of document.body.querySelectorAll("*")) {
    if (each.matches("svg *, input, select, textarea")) continue;
    if (each.closest(".unseen, .skip, .scrolls") || !each.checkVisibility()) continue;
    const box = each.getBoundingClientRect();
    const overflows = each.clientWidth && each.scrollWidth > each.clientWidth + 1;
    const isCut = overflows && getComputedStyle(each).overflowX !== "visible";
    if (isCut || (box.width && (box.left < -1 || box.right > width + 1))) {
      const words = each.textContent.replace(/\s+/g, " ").slice(0, 60);
      faults.push(`<${each.localName} class="${each.getAttribute("class") ?? ""}"> ${words}`);
    }
  }
  return faults.slice(0, 5);
};
