// Not a module, since a browser runs none in a page that was opened as a file. The page then says so.
document.documentElement.toggleAttribute("data-from-disk", location.protocol === "file:");
