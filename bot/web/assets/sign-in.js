// The secret is in the fragment, so only a press of the button sends it anywhere.
const form = document.querySelector("form"), button = form.querySelector("button");
button.disabled = false;
form.addEventListener("submit", () => {
  button.disabled = true; // a second press would find the link used
  form.elements.link.value = location.hash.slice(1);
});
