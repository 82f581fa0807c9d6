// The server draws every bubble. This places them, and sends what the person does.
const $ = (selector, within = document) => within.querySelector(selector);
const scroller = $(".scroll"), log = $(".log"), trouble = $(".trouble"), composer = $(".composer"), attached = $(".attached");
const { text, file } = composer.elements;

const orderOf = (bubble) => Number(bubble?.dataset.order ?? 0);
const atEnd = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 80;

function complain(words) {
  trouble.textContent = words;
  trouble.hidden = !words;
}

// following is whether the next bubble should be brought into view, wherever the person has scrolled to.
let following = false;

function place(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  const bubble = holder.content.firstElementChild, old = document.getElementById(bubble.id);
  const follow = atEnd() || following;
  following = false;
  if (old) {
    old.replaceWith(bubble);
  } else if ($(".earlier") && orderOf(bubble) < orderOf(log.firstElementChild)) {
    return;
  } else {
    log.insertBefore(bubble, [...log.children].find((other) => orderOf(other) > orderOf(bubble)) ?? null);
  }
  if (follow && bubble === log.lastElementChild) {
    // A tall card is read from its top.
    scroller.scrollTop = Math.min(scroller.scrollHeight, bubble.offsetTop - scroller.offsetTop - 16);
  }
}

// The newest bubble stays in view when a phone's keyboard opens, or the draft grows.
let height = scroller.clientHeight;
new ResizeObserver(() => {
  scroller.scrollTop += Math.max(0, height - scroller.clientHeight);
  height = scroller.clientHeight;
}).observe(scroller);

// A hidden tab hangs up, because a browser allows only six connections to one host.
let stream, { member, change: after } = $(".chat").dataset;

function listen() {
  stream?.close();
  if (document.hidden) return;
  const source = stream = new EventSource(`/chat/events?${new URLSearchParams({ member, after })}`);
  source.onopen = () => trouble.textContent === trouble.dataset.offline && complain("");
  source.onmessage = (event) => {
    after = event.lastEventId;
    place(JSON.parse(event.data));
  };
  source.addEventListener("signed-out", () => location.reload());
  source.onerror = async () => {
    complain(trouble.dataset.offline);
    if (source.readyState !== EventSource.CLOSED) return; // it tries again by itself
    const response = await fetch("/", { method: "HEAD" }).catch(() => null);
    if (response?.status === 401) location.reload();
    else setTimeout(listen, 3000);
  };
}

// post reports whether the server has committed an input.
async function post(path, body) {
  complain("");
  following = true;
  try {
    const response = await fetch(path, { method: "POST", body });
    if (!response.ok) complain(response.status < 502 ? await response.text() : trouble.dataset.offline);
    return response.ok;
  } catch {
    complain(trouble.dataset.offline);
    return false;
  }
}

log.addEventListener("submit", async (event) => {
  event.preventDefault();
  const card = event.target;
  if (card.ariaBusy) return;
  card.ariaBusy = "true";
  await post("/chat/click", new URLSearchParams(new FormData(card, event.submitter)));
  setTimeout(() => card.ariaBusy = null, 600); // long enough to swallow a double click
});

// Enter on a tick box would press the card's first button, which may confirm something.
log.addEventListener("keydown", (event) => event.key === "Enter" && event.target.matches("input") && event.preventDefault());

// A draft keeps its id until it is edited, so sending it again after a lost answer is harmless.
let draft;

function edited() {
  draft = crypto.getRandomValues(new Uint32Array(4)).reduce((id, n) => id + n.toString(36).padStart(7, "0"), "");
  if (file.files[0]?.size > Number(file.dataset.limit)) {
    file.value = "";
    complain(trouble.dataset.tooLarge);
  }
  attached.hidden = !file.files[0];
  $("span", attached).textContent = file.files[0]?.name ?? "";
  text.style.height = "auto";
  text.style.height = `${text.scrollHeight}px`;
}

function attach(files) {
  const one = new DataTransfer();
  if (files[0]) one.items.add(files[0]);
  file.files = one.files;
  edited();
}

composer.addEventListener("submit", async (event) => {
  event.preventDefault();
  const send = $(".send"), form = new FormData(composer);
  if (send.disabled || !text.value.trim() && !file.files[0]) return;
  const id = draft, words = text.value;
  form.set("id", id);
  text.value = ""; // so that they can go on typing
  send.disabled = true;
  const sent = await post("/chat/say", form), untouched = draft === id;
  send.disabled = false;
  if (sent) file.value = "";
  else text.value = words + text.value;
  edited();
  if (!sent && untouched) draft = id;
});

composer.addEventListener("input", edited);
text.addEventListener("keydown", (event) => {
  // Enter also ends a word in a Chinese input method, which Safari reports only by this code.
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== 229) {
    event.preventDefault();
    composer.requestSubmit();
  }
});
text.addEventListener("paste", ({ clipboardData }) => {
  // A spreadsheet's cells come as text and as a picture, and the text is what is meant.
  if (clipboardData.files.length && !clipboardData.getData("text/plain")) attach(clipboardData.files);
});
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  attach(event.dataTransfer.files);
});
attached.addEventListener("click", () => attach([]));
$(".attach").addEventListener("click", () => file.click());
$(".home").addEventListener("click", () => post("/chat/home"));

$(".earlier")?.addEventListener("click", async ({ target: button }) => {
  button.disabled = true;
  const response = await fetch(`/?before=${orderOf(log.firstElementChild)}`).catch(() => null);
  if (response?.ok) {
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const below = scroller.scrollHeight - scroller.scrollTop;
    log.prepend(...$(".log", page).children);
    if (!$(".earlier", page)) button.remove();
    scroller.scrollTop = scroller.scrollHeight - below;
  } else {
    complain(trouble.dataset.offline);
  }
  button.disabled = false;
});

$(".bar form").addEventListener("submit", () => stream?.close()); // or signing out would race a reload
document.addEventListener("visibilitychange", listen);
scroller.scrollTop = scroller.scrollHeight;
edited();
listen();
