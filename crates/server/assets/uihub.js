/*! The uihub web SDK, built from engines/web/ by `npm run build`. MIT licence. It includes parsel-js:

MIT License

Copyright (c) 2020 Lea Verou

Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE.
*/
// src/dom/tree.ts
const ACCESS_BUTTON = "uihub-access";
const NEVER_LISTED = [
	ACCESS_BUTTON,
	"head",
	"script",
	"style",
	"template",
	"link",
	"meta",
	"noscript",
	"title"
];
function is(node, ...tags) {
	return tags.includes(node?.localName);
}
function isElement(node) {
	return node.nodeType === Node.ELEMENT_NODE;
}
function isText(node) {
	return node.nodeType === Node.TEXT_NODE;
}
function isOpaqueFrame(element) {
	return is(element, "iframe") && !element.contentDocument;
}
function windowOf(element) {
	return element.ownerDocument.defaultView ?? window;
}
function styleOf(element) {
	return windowOf(element).getComputedStyle(element);
}
function innerRootOf(element) {
	return is(element, "iframe") ? element.contentDocument : element.shadowRoot;
}
function childNodesOf(element) {
	const assigned = is(element, "slot") ? element.assignedNodes() : [];
	if (assigned.length > 0) return assigned;
	const holder = is(element, "iframe") ? element.contentDocument?.firstElementChild : element.shadowRoot ?? element;
	const nodes = [];
	for (let at = 0, all = holder?.childNodes ?? []; at < all.length; at++) nodes.push(all[at]);
	return nodes;
}
function childrenOf(element) {
	return childNodesOf(element).filter((node) => isElement(node) && !NEVER_LISTED.includes(node.localName));
}
function parentOf(element) {
	const html = element.ownerDocument.documentElement;
	if (element === html) return frameOf(element);
	const parent = element.assignedSlot ?? element.parentElement ?? element.parentNode?.host;
	return parent === html ? frameOf(element) ?? html : parent ?? null;
}
function frameOf(element) {
	return element.ownerDocument === document ? null : windowOf(element).frameElement;
}
function lineage(element) {
	const found = [];
	for (let each = element; each; each = parentOf(each)) found.push(each);
	return found;
}
function* descendants(starts = Array.from(document.children), depth = 1e400) {
	const pending = starts.map((element) => ({
		element,
		level: 0
	})).reverse();
	for (let next = pending.pop(); next; next = pending.pop()) {
		yield next.element;
		const level = next.level + 1;
		if (level <= depth) for (const element of childrenOf(next.element).reverse()) pending.push({
			element,
			level
		});
	}
}
function treeRoots() {
	return [document, ...Array.from(descendants()).flatMap((element) => innerRootOf(element) ?? [])];
}
function runningAnimations(roots = treeRoots()) {
	return roots.flatMap((root) => root.getAnimations()).filter(({ playState }) => playState === "running");
}
function isVisible(element) {
	const { display, visibility } = styleOf(element);
	if (display === "none" || visibility !== "visible") return false;
	const hasNoBox = display === "contents" || is(element, "option", "optgroup");
	const outer = hasNoBox ? parentOf(element) : frameOf(element);
	return (hasNoBox || element.checkVisibility()) && (!outer || isVisible(outer));
}
function focusedElement(outer = document.activeElement ?? document.documentElement) {
	const inner = innerRootOf(outer)?.activeElement;
	return inner ? focusedElement(inner) : outer.localName === "uihub-access" ? outer.ownerDocument.body : outer;
}
// src/failure.ts
var Failure = class extends Error {
	name = "Failure";
	code;
	constructor(code, message) {
		super(message);
		this.code = code;
	}
};
var NotReady = class extends Failure {};
function fail(code, message) {
	throw new Failure(code, message);
}
// src/link/storage.ts
function load(area, key) {
	try {
		return JSON.parse(window[area].getItem(key) ?? "null");
	} catch {
		return null;
	}
}
function store(area, key, value) {
	try {
		if (value) window[area].setItem(key, JSON.stringify(value));
		else window[area].removeItem(key);
		return true;
	} catch {
		return false;
	}
}
// src/link/access.ts
const CONSENTS = [
	"off",
	"look",
	"act"
];
var Access = class extends EventTarget {
	limit;
	choices;
	joinsAsMember = false;
	#othersByDefault;
	#key;
	#isHubLocal;
	constructor(hub, name, { consent, others }) {
		super();
		this.limit = checkedConsent(consent ?? "act", "consent");
		this.#othersByDefault = checkedConsent(others ?? consent ?? "look", "others");
		this.#key = `uihub.choices.1 ${hub.host} ${name}`;
		this.#isHubLocal = isLoopback(hub);
		this.choices = load("localStorage", this.#key) ?? {};
	}
	get others() {
		return this.choices.others ?? this.#othersByDefault;
	}
	setConsent(consent) {
		this.limit = this.#othersByDefault = checkedConsent(consent, "consent");
		this.dispatchEvent(new Event("change"));
	}
	choose(choices) {
		if (choices.others !== void 0) checkedConsent(choices.others, "others");
		this.choices = {
			...this.choices,
			...choices
		};
		store("localStorage", this.#key, this.choices);
		this.dispatchEvent(new Event("change"));
	}
	follow(signal) {
		const reread = () => {
			this.choices = load("localStorage", this.#key) ?? this.choices;
			this.dispatchEvent(new Event("change"));
		};
		addEventListener("storage", ({ key }) => key === this.#key && reread(), { signal });
		addEventListener("pageshow", ({ persisted }) => persisted && reread(), { signal });
	}
	objection({ local, member }, effect) {
		const allows = (consent) => CONSENTS.indexOf(consent) >= CONSENTS.indexOf(effect);
		const ask = "with the page's uihub button.";
		if (this.choices.paused) return `The page's owner has paused all access. Ask them to resume it ${ask}`;
		if (!allows(this.limit)) return `This page's consent is "${this.limit}". Its owner can change that in connect().`;
		if (local && this.#isHubLocal || member && this.joinsAsMember || allows(this.others)) return void 0;
		return `The page's owner lets ${this.others === "look" ? "other people's agents look but not act" : "no other people's agents in"}. Ask them to allow it ${ask}`;
	}
};
function isMemberToken(token) {
	try {
		const claims = atob((token.split(".")[1] ?? "").replaceAll("-", "+").replaceAll("_", "/"));
		return JSON.parse(claims).role === "member";
	} catch {
		return false;
	}
}
function isLoopback({ hostname }) {
	return /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}
function checkedConsent(consent, option) {
	if (!CONSENTS.includes(consent)) fail("invalid_argument", `\`${option}\` must be "off", "look" or "act".`);
	return consent;
}
// src/access-button.ts
const LABELS = {
	off: "do nothing",
	look: "look",
	act: "look and act"
};
const STYLES = `
  :host { all: initial !important; position: fixed !important; inset: auto 8px 8px auto !important; z-index: 2147483647 !important }
  @media print { :host { display: none !important } }
  details { color-scheme: dark; color: #fff; background: #23262d; border: 1px solid #8b919e; border-radius: 6px; font: 12px/16px system-ui, sans-serif }
  details[open] { width: 210px }
  summary { padding: 4px 8px; cursor: pointer; user-select: none }
  label, p { display: block; margin: 0; padding: 4px 8px }
  input[type=radio], input[type=checkbox] { margin: 0 6px 0 0; vertical-align: -2px }
  input[type=password] { box-sizing: border-box; width: 100%; margin: 4px 0 }
  [hidden] { display: none }`;
function addAccessButton(access, signal) {
	const summary = make("summary");
	const prompt = make("span");
	const token = make("input", {
		type: "password",
		autocomplete: "off"
	});
	const pause = make("input", { type: "checkbox" });
	const options = CONSENTS.map((consent) => ({
		consent,
		radio: make("input", {
			type: "radio",
			name: "others"
		})
	}));
	const tokenRow = make("label", {}, prompt, token);
	const heading = make("p", {}, "Other people's agents may");
	const optionRows = options.map(({ consent, radio }) => make("label", {}, radio, LABELS[consent]));
	const pauseRow = make("label", {}, pause, "Pause all agents, mine too");
	const panel = make("details", {}, summary, tokenRow, heading, ...optionRows, pauseRow);
	token.onchange = () => access.choose({ token: token.value.trim() });
	pause.onchange = () => access.choose({ paused: pause.checked });
	for (const { consent, radio } of options) radio.onchange = () => access.choose({ others: consent });
	for (const type of [
		"keydown",
		"keypress",
		"keyup",
		"input",
		"paste"
	]) panel.addEventListener(type, (event) => event.stopPropagation());
	const host = document.createElement(ACCESS_BUTTON);
	const root = host.attachShadow({ mode: "closed" });
	const sheet = new CSSStyleSheet();
	sheet.replaceSync(STYLES);
	root.adoptedStyleSheets = [sheet];
	root.append(panel);
	document.documentElement.append(host);
	signal.addEventListener("abort", () => host.remove());
	return (tokenPrompt) => {
		const { limit, others, choices } = access;
		const note = tokenPrompt ? "needs a token" : choices.paused ? "paused" : others === "act" && "others may act";
		summary.textContent = note ? `uihub: ${note}` : "uihub";
		prompt.textContent = tokenPrompt ?? "";
		tokenRow.hidden = !tokenPrompt;
		token.value = "";
		pause.checked = choices.paused === true;
		for (const [rank, { consent, radio }] of options.entries()) {
			radio.checked = consent === others;
			radio.disabled = rank > CONSENTS.indexOf(limit);
		}
	};
}
function make(tag, properties = {}, ...children) {
	const element = Object.assign(document.createElement(tag), properties);
	element.append(...children);
	return element;
}
// src/logs/secrets.ts
const REDACTED = "[redacted]";
const MAX_SECRETS = 256;
const DISTINCT_LENGTH = 4;
const MIN_REMEMBERED_LENGTH = 3;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;
const PIECE = /(?<bytes>(?:%(?:25)*[\da-f]{2})+)|\\+u(?<unit>[\da-f]{4})|\\*[^]/gi;
const UTF8 = new TextDecoder();
var Secrets = class {
	readFields = () => [];
	#remembered = /* @__PURE__ */ new Map();
	remember(value, earlier = "") {
		if (value.length < MIN_REMEMBERED_LENGTH || value.length >= DISTINCT_LENGTH && this.#startsOne(value)) return;
		if (value.startsWith(earlier)) this.#remembered.delete(earlier);
		this.#remembered.set(value, spellingsOf(value));
		const [oldest = ""] = this.#remembered.keys();
		if (this.#remembered.size > MAX_SECRETS) this.#remembered.delete(oldest);
	}
	has(value) {
		return value.length >= DISTINCT_LENGTH && this.#remembered.has(value);
	}
	redact(text) {
		return this.redactor()(text);
	}
	redactor() {
		const spellings = [...this.readFields().map(spellingsOf), ...this.#remembered.values()].flat();
		const distinct = Array.from(new Set(spellings));
		const clean = (part) => withoutSecrets(part, distinct);
		return (text) => distinct.length === 0 ? text : text.split(REDACTED).map(clean).join(REDACTED);
	}
	#startsOne(value) {
		return [...this.#remembered.keys()].some((known) => known.startsWith(value));
	}
};
const secrets = new Secrets();
function spellingsOf(value) {
	const digits = /^[\d -]+$/.test(value) ? value.replace(/\D/g, "") : "";
	const number = digits.replace(/^0+(?=\d{4})/, "");
	return [
		value,
		value.trim(),
		digits,
		number
	].map((each) => unescaped(each).text).filter((each) => each.trim());
}
function unescaped(original) {
	let text = "";
	const spans = [];
	for (const { 0: piece, index, groups = {} } of original.matchAll(PIECE)) {
		const { bytes, unit } = groups;
		const codes = bytes?.match(/[\da-f]{2}(?=%|$)/gi)?.map((hex) => parseInt(hex, 16));
		const plain = (codes ? UTF8.decode(new Uint8Array(codes)) : unit ? String.fromCharCode(parseInt(unit, 16)) : piece).replaceAll("\\", "").replaceAll("+", " ");
		text += plain;
		for (let at = 0; at < plain.length; at++) spans.push([index, index + piece.length]);
	}
	return {
		text,
		spans
	};
}
function withoutSecrets(text, spellings) {
	let kept = "";
	let end = 0;
	const plain = /[%\\+]/.test(text) ? unescaped(text) : {
		text,
		spans: void 0
	};
	for (const span of spellings.flatMap((secret) => spansOf(secret, plain.text)).sort(([a], [b]) => a - b)) {
		const [from, to] = [plain.spans?.[span[0]]?.[0] ?? span[0], plain.spans?.[span[1] - 1]?.[1] ?? span[1]];
		if (from >= end) kept += text.slice(end, from) + REDACTED;
		end = Math.max(end, to);
	}
	return kept + text.slice(end);
}
function spansOf(secret, text) {
	const spans = [];
	const start = secret.slice(0, DISTINCT_LENGTH);
	for (let from = text.indexOf(start); from >= 0; from = text.indexOf(start, from + 1)) {
		let length = start.length;
		while (length < secret.length && text[from + length] === secret[length]) length++;
		if (!!WORD_CHARACTER.test(text.charAt(from - 1) + text.charAt(from + length)) && (length < secret.length || length < DISTINCT_LENGTH)) continue;
		spans.push([from, from + length]);
		from += length - 1;
	}
	return spans;
}
// src/dom/sentence.ts
const MAX_INLINE_DEPTH = 8;
const OPAQUE = "br, select, textarea, iframe, canvas, video, audio, progress, meter";
function isMasked(element) {
	return /^(disc|circle|square)$/.test(styleOf(element).getPropertyValue("-webkit-text-security"));
}
function ownTextNodes(element) {
	return element.matches(OPAQUE) || is(element, "details") && !element.open ? [] : childNodesOf(element).filter((node) => isText(node) && !isBlank(node));
}
function sentenceOf(element) {
	return ownTextNodes(element).length > 0 || isMadeOfSpans(element) ? lineText(element) : void 0;
}
function lineText(element) {
	const text = piecesOf(element).map((piece) => {
		if (!piece) return " ";
		return isMasked(piece.holder) && !isBlank(piece.text) ? REDACTED : piece.text.data;
	}).join("");
	return (/^pre|break-spaces/.test(styleOf(element).whiteSpace) ? text : text.replace(/\s+/g, " ")).trim();
}
function lineNodes(element) {
	return piecesOf(element).flatMap((piece) => piece && !isBlank(piece.text) ? [piece.text] : []);
}
function isBlank(text) {
	return text.data.trim() === "";
}
function isMadeOfSpans(element) {
	const children = childrenOf(element);
	if (children.length < 2 || !children.every((child) => /^(inline|none)$/.test(styleOf(child).display))) return false;
	if (element.localName === "svg") return false;
	const worded = children.filter((child) => styleOf(child).display !== "none" && lineNodes(child).length > 0);
	return worded.length > 1 && !worded.every((child) => is(child, "a", "label"));
}
function piecesOf(element, depth = 0) {
	if (element.matches(OPAQUE)) return [null];
	const style = styleOf(element);
	const isRow = style.display.endsWith("flex") && style.flexDirection === "row";
	const children = new Set(childrenOf(element));
	return childNodesOf(element).flatMap((node) => {
		if (isText(node)) return [{
			text: node,
			holder: element
		}];
		if (!children.has(node)) return [];
		const child = node;
		const { display, visibility, position } = styleOf(child);
		if (display === "none" || visibility !== "visible" && style.visibility === "visible") return [];
		if (depth === MAX_INLINE_DEPTH || child.localName === "svg") return [null];
		if (/^(inline|contents)/.test(display)) return piecesOf(child, depth + 1);
		return isRow && position !== "absolute" && position !== "fixed" ? [
			null,
			...piecesOf(child, depth + 1),
			null
		] : [null];
	});
}
// src/dom/secret-fields.ts
const SECRET_KINDS = /password|one-time-code|cc-number|cc-csc/i;
const NOT_TEXT = /^(checkbox|radio|button|submit|reset|image|file|range|color)$/;
const MAX_BOX_DEPTH = 3;
const WATCHED = {
	subtree: true,
	childList: true,
	attributeFilter: ["type", "autocomplete"],
	attributeOldValue: true
};
const onceSecret = /* @__PURE__ */ new WeakSet();
const followed = /* @__PURE__ */ new Map();
let watchRoot;
function isSecret(element) {
	if (!is(element, "input", "textarea") || NOT_TEXT.test(element.type)) return false;
	if (onceSecret.has(element) || boxesAround(element).some((box) => onceSecret.has(box) || isMarked(box))) follow(element);
	return onceSecret.has(element) || element.type === "hidden";
}
function findSecretFields(roots) {
	for (const element of descendants(roots)) {
		const inner = innerRootOf(element);
		if (inner) watchRoot?.(inner);
		isSecret(element);
	}
}
function watchSecretFields(signal) {
	const observer = new MutationObserver((records) => {
		records.forEach(noteMutation);
		readFields();
	});
	const onInput = (event) => isSecret(event.composedPath()[0]) && readFields();
	const onLoad = ({ target }) => is(target, "iframe") && findSecretFields([target]);
	const watched = /* @__PURE__ */ new WeakSet();
	watchRoot = (root) => {
		if (watched.has(root) || signal.aborted) return;
		watched.add(root);
		observer.observe(root, WATCHED);
		const first = "defaultView" in root && root.defaultView || root;
		first.addEventListener("input", onInput, {
			signal,
			capture: true
		});
		for (const type of [
			"click",
			"keydown",
			"submit",
			"reset"
		]) first.addEventListener(type, readFields, {
			signal,
			capture: true
		});
		root.addEventListener("load", onLoad, {
			signal,
			capture: true
		});
	};
	secrets.readFields = () => {
		observer.takeRecords().forEach(noteMutation);
		return readFields();
	};
	signal.addEventListener("abort", () => observer.disconnect());
	watchRoot(document);
	findSecretFields();
}
function noteMutation({ target, addedNodes, oldValue }) {
	if (isElement(target) && is(target, "input", "textarea") && SECRET_KINDS.test(oldValue ?? "")) follow(target);
	else if (isElement(target)) isSecret(target);
	const added = Array.from(addedNodes).filter(isElement);
	findSecretFields(added);
	for (const each of descendants(added)) if (is(each, "input") && secrets.has(each.value)) follow(each);
}
function isMarked(field) {
	return field.type === "password" || SECRET_KINDS.test(field.getAttribute("autocomplete") ?? "") || isMasked(field);
}
function boxesAround(field) {
	let row = field.maxLength === 1 ? field.parentElement : null;
	for (let depth = 0; row && depth < MAX_BOX_DEPTH; depth++, row = row.parentElement) {
		const boxes = Array.from(row.querySelectorAll("input")).filter((box) => box.maxLength === 1);
		if (boxes.length > 1) return boxes;
	}
	return [field];
}
function follow(field) {
	onceSecret.add(field);
	if (!followed.has(field)) followed.set(field, "");
	read(field);
}
function read(field) {
	const value = boxesAround(field).reduce((code, box) => code + box.value, "");
	if (value !== followed.get(field)) secrets.remember(value, followed.get(field));
	followed.set(field, value);
	return value;
}
function readFields() {
	const values = Array.from(followed.keys(), read);
	for (const field of followed.keys()) if (!field.isConnected) followed.delete(field);
	return values;
}
// src/link/browser.ts
const BROWSERS = [
	["Edge", /Edg\w*\/([\d.]+)/],
	["Firefox", /(?:Firefox|FxiOS)\/([\d.]+)/],
	["Chrome", /(?:Chrome|CriOS)\/([\d.]+)/],
	["Safari", /Version\/([\d.]+)/]
];
const SYSTEMS = [
	"Android",
	"iPhone",
	"iPad",
	"Windows",
	"Mac",
	"CrOS",
	"Linux"
];
function plainAddress(url = location.href) {
	return url.replace(/[?#].*/, "");
}
function describeBrowser(userAgent) {
	const [name, pattern] = BROWSERS.find(([, version]) => version.test(userAgent)) ?? ["Browser"];
	const system = SYSTEMS.find((word) => userAgent.includes(word)) ?? "an unknown system";
	return {
		engineVersion: pattern?.exec(userAgent)?.[1],
		host: `${name} page`,
		machine: `${name} on ${system}`
	};
}
// src/text.ts
function excerpt(text, length) {
	if (text.length <= length) return text;
	const kept = text.slice(0, length).replace(/[\uD800-\uDBFF]$/, "");
	return `${kept}[truncated: ${text.length - kept.length} more characters]`;
}
function quote(text) {
	return `"${excerpt(text, 300)}"`;
}
function randomTag(length) {
	return Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => (byte % 36).toString(36)).join("");
}
// src/time.ts
const LONGEST_FRAME_MS = 250;
let channel;
const awaitingTask = [];
function delay(ms, signal) {
	const elapsed = new Promise((resolve) => setTimeout(resolve, ms));
	return signal ? unlessAborted(elapsed, signal) : elapsed;
}
function nextTask() {
	channel ??= new MessageChannel();
	channel.port1.onmessage ??= () => awaitingTask.shift()?.();
	channel.port2.postMessage(null);
	return new Promise((resolve) => awaitingTask.push(resolve));
}
async function nextFrame() {
	if (!document.hidden) await Promise.race([new Promise(requestAnimationFrame), delay(LONGEST_FRAME_MS)]);
	await nextTask();
}
function unlessAborted(work, signal) {
	return new Promise((resolve, reject) => {
		work.then(resolve, reject);
		signal.throwIfAborted();
		signal.addEventListener("abort", () => reject(signal.reason));
	});
}
// src/link/frames.ts
function encode(message) {
	return JSON.stringify(message).replace(/\\\\|\\ud[89a-f][0-9a-f]{2}/g, (found) => found.length > 2 ? "�" : found);
}
async function encodePicture(id, index, image) {
	const header = new Blob([JSON.stringify({
		id,
		index,
		mediaType: image.type
	})]);
	const frame = await new Blob([
		/* @__PURE__ */ new ArrayBuffer(4),
		header,
		image
	]).arrayBuffer();
	new DataView(frame).setUint32(0, header.size);
	return new Uint8Array(frame);
}
const MAX_PICTURE_BYTES = (64 << 20) - 1024;
const MAX_BYTES_OF_ALL_PICTURES = 256 << 20;
const PROGRESS_INTERVAL_MS = 100;
var RunningCall = class {
	id;
	caller;
	abort = new AbortController();
	signal = this.abort.signal;
	pictures = [];
	resultIfUnloaded;
	onResultIfUnloaded;
	mayAct = false;
	#send;
	#progressAt = -1e400;
	#pictureBytes = 0;
	constructor(id, caller, send) {
		this.id = id;
		this.caller = caller;
		this.#send = send;
	}
	keepForUnload(result) {
		this.resultIfUnloaded = result;
		this.onResultIfUnloaded?.();
	}
	progress(done, total, text) {
		if (!Number.isFinite(done) || performance.now() - this.#progressAt < PROGRESS_INTERVAL_MS) return;
		this.#progressAt = performance.now();
		const message = typeof text === "string" ? secrets.redact(excerpt(text, 1e3)) : void 0;
		const report = {
			done,
			total: Number.isFinite(total) ? total : void 0,
			message
		};
		this.#send(encode({
			type: "progress",
			id: this.id,
			...report
		}));
	}
	async addImage(image) {
		if (!/^image\/(png|jpeg)$/.test(image.type)) fail("task_failed", "An image must be a PNG or JPEG Blob.");
		const index = this.pictures.length;
		const bytes = this.#pictureBytes + image.size;
		if (image.size > MAX_PICTURE_BYTES || bytes > MAX_BYTES_OF_ALL_PICTURES || index === 1024) fail("too_large", "The call's images are too many or too large. Ask for fewer or smaller ones.");
		this.#pictureBytes = bytes;
		await (this.pictures[index] = encodePicture(this.id, index, image));
		return index;
	}
};
const UNLOADED = "The page was unloaded during the call. Look at it before trying again.";
var Dispatcher = class {
	#host;
	#running = /* @__PURE__ */ new Map();
	#journal = /* @__PURE__ */ new Map();
	constructor(host, saved = []) {
		this.#host = host;
		for (const { id, keepUntil, outcome = failureFrame(id, new Failure("outcome_unknown", UNLOADED)) } of saved) this.#journal.set(id, {
			keepUntil,
			outcome: [outcome]
		});
	}
	async call(message, waitedMs = 0) {
		const { id, caller } = message;
		if (this.#journal.has(id)) this.query(id);
		if (this.#journal.has(id) || this.#running.has(id)) return;
		const call = new RunningCall(id, caller.name, this.#host.send);
		const outcome = [];
		try {
			this.#requireConsent(caller, "look");
			const handler = this.#host.route(message.method, message.params);
			const effect = message.effect === "act" ? "act" : handler.effect;
			this.#requireConsent(caller, effect);
			this.#admit(effect);
			call.mayAct = caller.mayAct === true && !this.#host.access.objection(caller, "act");
			this.#running.set(id, {
				call,
				caller,
				effect
			});
			if (effect === "act") this.#journal.set(id, {
				keepUntil: Date.now() + message.timeoutMs,
				outcome
			});
			if (waitedMs >= message.startWithinMs) fail("expired", "The page was blocked past the call's deadline, so it did not run. Try again.");
			if (waitedMs > 0) await delay(0, call.signal);
			const result = resultFrame(id, await handler.run(call));
			outcome.push(...await Promise.all(call.pictures), result);
		} catch (error) {
			outcome.push(failureFrame(id, error));
		}
		this.#running.delete(id);
		outcome.forEach(this.#host.send);
	}
	query(id) {
		(this.#journal.get(id)?.outcome ?? [encode({
			type: "unseen",
			id
		})]).forEach(this.#host.send);
	}
	cancel(id, message = "The call was cancelled.") {
		this.#running.get(id)?.call.abort.abort(new Failure("cancelled", message));
	}
	cancelAll() {
		for (const id of this.#running.keys()) this.cancel(id);
	}
	cancelForbidden() {
		for (const [id, { caller, effect }] of this.#running) {
			const reason = this.#host.access.objection(caller, effect);
			if (reason) this.cancel(id, `The call was stopped part of the way through. ${reason}`);
		}
	}
	forget(id) {
		this.#journal.delete(id);
	}
	save() {
		return Array.from(this.#journal, ([id, { keepUntil, outcome }]) => {
			const early = this.#running.get(id)?.call.resultIfUnloaded;
			const frame = outcome[0] ?? (early === void 0 ? void 0 : resultFrame(id, early));
			return {
				id,
				keepUntil,
				outcome: typeof frame === "string" && frame.length <= 64e3 ? frame : void 0
			};
		});
	}
	#requireConsent(caller, effect) {
		const reason = this.#host.access.objection(caller, effect);
		if (reason) fail("consent_denied", reason);
	}
	#admit(effect) {
		for (const [id, { keepUntil }] of this.#journal) if (keepUntil < Date.now() && !this.#running.has(id)) this.forget(id);
		if (Math.max(this.#running.size, effect === "act" ? this.#journal.size : 0) >= 256) fail("overloaded", `The page already has 256 open calls. Wait for some to end.`);
	}
};
function resultFrame(id, value) {
	const frame = encode({
		type: "result",
		id,
		value: value ?? null
	});
	if (frame.length * 3 > 16777216 && new Blob([frame]).size > 16777216) fail("too_large", `The result is over 16 MiB. Ask for less, as with a selector.`);
	return frame;
}
function failureFrame(id, error) {
	const thrown = error instanceof Error || typeof error === "string" ? String(error) : "The task threw.";
	const { code, message } = error instanceof Failure ? error : {
		code: "task_failed",
		message: thrown
	};
	return encode({
		type: "failure",
		id,
		error: {
			code,
			message: secrets.redact(excerpt(message, 4e3))
		}
	});
}
// src/link/proof.ts
function challengeFor(link, token) {
	const [header, claims, signature] = token.split(".");
	if (link.protocol !== "ws:" || !isSecureContext || !signature) return void 0;
	const challenge = randomTag(32);
	const query = new URLSearchParams({
		challenge,
		unsigned: `${header}.${claims}`
	});
	return {
		url: `${link.href}?${query}`,
		proof: hmac(signature, challenge)
	};
}
async function hmac(key, text) {
	const encoder = new TextEncoder();
	const imported = await crypto.subtle.importKey("raw", encoder.encode(key), {
		name: "HMAC",
		hash: "SHA-256"
	}, false, ["sign"]);
	return btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.sign("HMAC", imported, encoder.encode(text)))));
}
// src/link/link.ts
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 1e4;
const WELCOME_WITHIN_MS = 15e3;
const STALL_MS = 1e3;
const BACKLOG_MS = 100;
const FINAL_REFUSALS = [
	"unauthorized",
	"forbidden",
	"incompatible_version",
	"superseded"
];
var Link = class {
	#options;
	#socket;
	#hasSaidHello = false;
	#timer;
	#retryMs = FIRST_RETRY_MS;
	#pingIntervalMs = WELCOME_WITHIN_MS;
	#wasProved = false;
	#heardAt = 0;
	#stall = {
		ms: 0,
		endedAt: -1e400
	};
	constructor(options) {
		this.#options = options;
	}
	dial() {
		const { url, token, hello } = this.#options;
		const challenge = challengeFor(url, token);
		const socket = challenge ? new WebSocket(challenge.url) : new WebSocket(url, ["uihub", `uihub.token.${token}`]);
		const join = () => {
			if (challenge) socket.send(encode({
				type: "token",
				token
			}));
			socket.send(encode(hello()));
			this.#hasSaidHello = true;
			socket.onmessage = ({ data }) => typeof data === "string" && this.#receive(JSON.parse(data));
		};
		const check = async ({ data }) => {
			socket.onmessage = null;
			const isProved = (await new Response(String(data)).json().catch(() => null))?.proof === await challenge?.proof;
			if (this.#socket !== socket) return;
			if (isProved) join();
			else if (this.#wasProved) this.#lost();
			else this.#refused("unauthorized", "this token is damaged or belongs to another hub, and was not sent");
			this.#wasProved ||= isProved;
		};
		this.#socket = Object.assign(socket, challenge ? { onmessage: check } : { onopen: join });
		socket.onclose = () => this.#lost();
		this.#after(WELCOME_WITHIN_MS, () => this.#lost());
	}
	send(frame) {
		if (this.#hasSaidHello && this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(frame);
	}
	close() {
		clearTimeout(this.#timer);
		if (this.#socket) Object.assign(this.#socket, {
			onopen: null,
			onclose: null,
			onmessage: null
		}).close();
		this.#socket = void 0;
		this.#hasSaidHello = false;
	}
	#receive(message) {
		const waitedMs = this.#heard(message);
		const dispatcher = this.#options.dispatcher();
		if (message.type === "welcome") this.#welcomed();
		if (message.type === "refused") this.#refused(message.code, message.message);
		if (message.type === "ping") this.send(encode({
			type: "heartbeat",
			seq: message.seq,
			stallMs: 0
		}));
		if (message.type === "call") dispatcher.call(message, waitedMs);
		if (message.type === "cancel") dispatcher.cancel(message.id);
		if (message.type === "query") dispatcher.query(message.id);
		if (message.type === "forget") dispatcher.forget(message.id);
		if (message.type === "taskRefused") warn(`the task ${message.name} was refused: ${message.reason}`);
	}
	#heard(message) {
		const now = performance.now();
		const silenceMs = now - this.#heardAt;
		if (message.type === "welcome") this.#pingIntervalMs = message.pingIntervalMs;
		else if (silenceMs > this.#pingIntervalMs + STALL_MS) this.#stall = {
			ms: silenceMs,
			endedAt: now
		};
		this.#heardAt = now;
		this.#after(3 * this.#pingIntervalMs, () => this.#lost());
		return now - this.#stall.endedAt < BACKLOG_MS ? this.#stall.ms : 0;
	}
	#welcomed() {
		this.#retryMs = FIRST_RETRY_MS;
		this.#options.onState("connected");
	}
	#refused(code, message) {
		warn(`the hub refused this page: ${code}: ${message}`);
		this.close();
		if (FINAL_REFUSALS.includes(code)) this.#options.onState(new Failure(code, message));
		else this.#lost();
	}
	#lost() {
		this.close();
		this.#after(this.#retryMs * (.5 + Math.random() / 2), () => this.dial());
		this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
		this.#options.onState("unreachable");
	}
	#after(ms, action) {
		clearTimeout(this.#timer);
		this.#timer = setTimeout(action, ms);
	}
};
function warn(message) {
	console.warn(`uihub: ${message}`);
}
// src/link/session.ts
function takeSession(hub, name) {
	const saved = load("sessionStorage", keyOf(hub, name));
	store("sessionStorage", keyOf(hub, name), null);
	return saved?.projectId && saved.id ? saved : freshSession(name);
}
function freshSession(name) {
	return {
		projectId: `${(name.toLowerCase().match(/[a-z0-9]+/g) ?? ["page"]).join("-").slice(0, 32)}-${randomTag(8)}`,
		id: randomTag(20)
	};
}
function leaveSession(hub, name, session) {
	const journal = session.journal?.map(({ id, keepUntil }) => ({
		id,
		keepUntil
	}));
	return [session, {
		...session,
		journal,
		logs: void 0
	}].some((version) => store("sessionStorage", keyOf(hub, name), version));
}
function claim(projectId, onTaken, signal) {
	const channel = new BroadcastChannel(`uihub ${projectId}`);
	channel.onmessage = ({ data }) => data === "taken" ? onTaken() : channel.postMessage("taken");
	channel.postMessage("claimed");
	signal.addEventListener("abort", () => channel.close());
}
function keyOf(hub, name) {
	return `uihub.1 ${hub.host} ${name} ${window.top === window ? "" : location.pathname}`;
}
// src/logs/buffer.ts
const LEVELS = [
	"info",
	"warning",
	"error"
];
const MAX_MESSAGE_LENGTH = 4e3;
const MAX_STACK_LENGTH = 8e3;
var LogBuffer = class {
	#state = {
		lastId: 0,
		rings: {}
	};
	get cursor() {
		return this.#state.lastId;
	}
	save() {
		for (const ring of Object.values(this.#state.rings)) {
			ring.entries = redacted(ring.entries);
			ring.characters = ring.entries.reduce((sum, entry) => sum + size(entry), 0);
		}
		return this.#state;
	}
	restore(saved = {
		lastId: 0,
		rings: {}
	}) {
		this.#state = saved;
	}
	add(level, message, stack = "") {
		const ring = this.#state.rings[level] ??= {
			entries: [],
			characters: 0,
			lastDropped: 0
		};
		const texts = {
			message: excerpt(message, MAX_MESSAGE_LENGTH),
			stack: excerpt(stack, MAX_STACK_LENGTH)
		};
		const [entry] = redacted([{
			id: ++this.#state.lastId,
			unixMs: Date.now(),
			level,
			...texts
		}]);
		ring.entries.push(entry);
		ring.characters += size(entry);
		while (ring.entries.length > 1e3 || ring.characters > 2e5) {
			const oldest = ring.entries.shift();
			ring.characters -= size(oldest);
			ring.lastDropped = oldest.id;
		}
	}
	read({ after, level }) {
		const rings = LEVELS.slice(LEVELS.indexOf(level)).flatMap((each) => this.#state.rings[each] ?? []);
		return {
			lines: redacted(rings.flatMap(({ entries }) => entries.filter(({ id }) => id > after)).sort((a, b) => a.id - b.id)),
			logCursor: this.cursor,
			dropped: rings.some((ring) => ring.lastDropped > after)
		};
	}
};
function size({ message, stack }) {
	return message.length + stack.length;
}
function redacted(entries) {
	const redact = secrets.redactor();
	return entries.map((entry) => ({
		...entry,
		message: redact(entry.message),
		stack: redact(entry.stack)
	}));
}
// src/dom/refs.ts
const LOAD_TAG = `@${randomTag(5)}.`;
const MAX_NAME_LENGTH = 200;
const refs = /* @__PURE__ */ new WeakMap();
let lastNumber = 0;
function refOf(element) {
	if (!refs.has(element)) refs.set(element, LOAD_TAG + String(++lastNumber));
	return refs.get(element);
}
function findByRef(ref) {
	for (const element of descendants()) if (refs.get(element) === ref) return element;
}
function elementOf(ref) {
	const element = findByRef(ref);
	if (!element) throw new NotReady("stale_ref", `${ref} has left the page, or is from before a reload. Inspect again.`);
	return element;
}
function nameOf(element) {
	return [element.localName, element.getAttribute("id")].filter(Boolean).join("#");
}
function mention(element) {
	return `${refOf(element)} ${excerpt(nameOf(element), MAX_NAME_LENGTH)}`;
}
function notReady(element, cause, code = "not_interactable") {
	throw new NotReady(code, `${mention(element)} ${cause}`);
}
function failOn(element, cause, code = "not_interactable") {
	fail(code, `${mention(element)} ${cause}`);
}
const MAX_CHARACTERS = 2e6;
const COST_OF_A_VALUE = 8;
function toJson(root, characters = MAX_CHARACTERS) {
	let left = characters;
	function convert(value, ancestors) {
		const room = left -= COST_OF_A_VALUE;
		if (typeof value === "string") left -= value.length;
		if (typeof value === "string") return excerpt(value, Math.max(room, 0));
		if (typeof value === "function") return "[function]";
		if (typeof value === "bigint" || typeof value === "symbol") return value.toString();
		if (typeof value === "number" && !Number.isFinite(value)) return String(value);
		if (typeof value !== "object" || value === null) return value;
		if (ancestors.includes(value)) return "[cycle]";
		if (ancestors.length === 32) return "[too deep]";
		try {
			return composite(value, [...ancestors, value]);
		} catch (error) {
			return `[threw: ${error instanceof Error ? excerpt(error.message, 200) : "an error"}]`;
		}
	}
	function composite(value, ancestors) {
		if ("nodeType" in value && "getBoundingClientRect" in value) return { sceneRef: refOf(value) };
		if (value instanceof Error) return convert(String(value), ancestors);
		if ("toJSON" in value && typeof value.toJSON === "function") return convert(value.toJSON(), ancestors);
		const isList = !(value instanceof Map) && Symbol.iterator in value;
		const parts = [];
		for (const entry of Symbol.iterator in value ? value : Object.entries(value)) {
			const [key, item] = isList ? ["", entry] : entry;
			const isFull = (left -= String(key).length) <= 0;
			parts.push(isFull ? ["…", "[truncated: the value is too large]"] : [String(key), convert(item, ancestors)]);
			if (isFull) break;
		}
		return isList ? parts.map(([, item]) => item) : Object.fromEntries(parts);
	}
	return convert(root, []);
}
// src/logs/console.ts
const METHODS$1 = {
	debug: "info",
	log: "info",
	info: "info",
	warn: "warning",
	error: "error"
};
function followConsole(logs, signal) {
	let isBusy = false;
	const record = (level, values) => {
		if (isBusy || signal.aborted) return;
		isBusy = true;
		try {
			logs.add(level, format(values), values.find((value) => value instanceof Error)?.stack);
		} catch {
			logs.add(level, "[a message that could not be read]");
		}
		isBusy = false;
	};
	for (const [method, level] of Object.entries(METHODS$1)) {
		const original = Reflect.get(console, method);
		const wrapper = (...values) => {
			record(level, values);
			original.apply(console, values);
		};
		console[method] = wrapper;
		signal.addEventListener("abort", () => console[method] === wrapper && (console[method] = original));
	}
	const onError = (event) => {
		if (event instanceof ErrorEvent) record("error", ["Uncaught", event.error ?? event.message]);
		else if (event.target instanceof Element) record("error", ["Failed to load", event.target.getAttribute("src") ?? event.target.getAttribute("href")]);
	};
	const onRejection = ({ reason }) => record("error", ["Uncaught (in promise)", reason]);
	addEventListener("error", onError, {
		signal,
		capture: true
	});
	addEventListener("unhandledrejection", onRejection, { signal });
}
function format([first, ...rest]) {
	const fill = (mark) => {
		if (rest.length === 0) return mark;
		const value = rest.shift();
		return mark === "%c" ? "" : show$1(value);
	};
	return [typeof first === "string" ? first.replace(/%[sdifoOc]/g, fill) : show$1(first), ...rest.map(show$1)].join(" ");
}
function show$1(value) {
	const json = toJson(value, MAX_MESSAGE_LENGTH);
	return typeof json === "string" ? json : json === void 0 ? "undefined" : JSON.stringify(json);
}
// src/dom/content.ts
const EDITOR = "[contenteditable]:not([contenteditable=false])";
const NOT_FIELDS = [
	"button",
	"submit",
	"reset",
	"image",
	"file",
	"hidden",
	"checkbox",
	"radio"
];
function isCheckable(element) {
	return is(element, "input") && (element.type === "checkbox" || element.type === "radio");
}
function isEditable(element) {
	return element.isContentEditable;
}
function isField(element) {
	return is(element, "input") ? !NOT_FIELDS.includes(element.type) : is(element, "textarea", "select") || isEditable(element);
}
function checkedOf(element) {
	if (isCheckable(element)) return element.checked;
	const state = element.getAttribute("aria-checked") ?? element.getAttribute("aria-pressed");
	return state === null ? void 0 : state === "true";
}
function sliderValue(element) {
	const value = element.matches("[role=slider]:not(input)") && parseFloat(element.getAttribute("aria-valuenow") ?? "");
	return Number.isFinite(value) ? Number(value) : void 0;
}
function fieldText(element) {
	if (is(element, "select")) return Array.from(element.selectedOptions, (option) => option.label).join(", ");
	if (!is(element, "input", "textarea") || isCheckable(element)) return void 0;
	return isSecret(element) && element.value ? REDACTED : element.value;
}
function textOf(element) {
	if (element.matches("[contenteditable]:not([contenteditable=false])") && !isMasked(element)) return element.innerText;
	return fieldText(element) ?? sentenceOf(element);
}
function labelOf(element) {
	const labellers = (element.getAttribute("aria-labelledby")?.split(/\s+/) ?? []).flatMap((id) => element.getRootNode().getElementById(id) ?? []);
	const label = is(element, "input", "textarea", "select") ? element.labels?.[0] : void 0;
	const names = [
		labellers.map(wordsOf).join(" ").trim(),
		element.getAttribute("aria-label"),
		label && wordsOf(label)
	];
	const hints = [
		"placeholder",
		"alt",
		"title"
	].map((name) => element.getAttribute(name));
	return [...names, ...hints].find(Boolean) ?? void 0;
}
function wordsOf(element) {
	if (is(element, "input", "textarea", "select", "iframe")) return "";
	const name = element.getAttribute("aria-label") ?? element.getAttribute("alt");
	if (element.matches("img, svg")) return name ?? element.querySelector("title")?.textContent ?? "";
	const shown = childrenOf(element).filter((child) => styleOf(child).display !== "none");
	return sentenceOf(element) ?? shown.map(wordsOf).filter(Boolean).join(" ");
}
function disabledBy(element) {
	let isPastModal = false;
	for (const each of lineage(element)) {
		if (each.matches(":disabled:not(fieldset)")) return each.closest("[disabled]") ?? each;
		if (each.getAttribute("aria-disabled") === "true" || !isPastModal && each.hasAttribute("inert")) return each;
		isPastModal ||= is(each, "dialog") && each.matches(":modal");
	}
}
// src/scene/list.ts
const MAX_SIBLINGS_COMPARED = 256;
const MAX_TEXT_LENGTH$1 = 1e3;
function listScene(request, { target }) {
	const top = document.documentElement;
	const nodes = /* @__PURE__ */ new Map();
	const families = /* @__PURE__ */ new Map();
	const add = (element, ancestor) => {
		const parent = parentOf(element);
		if (!parent || nodes.has(element)) return;
		add(parent, true);
		const siblings = families.get(parent) ?? childrenOf(parent);
		families.set(parent, siblings);
		const place = {
			parent: parent === top ? void 0 : refOf(parent),
			ancestor
		};
		nodes.set(element, {
			...describe$1(element, siblings),
			...place
		});
	};
	let room = request.limit;
	for (const element of walk(request)) {
		if (room === 0) break;
		if (element === top || !passes(element, request.filter ?? {})) continue;
		room--;
		add(element, false);
	}
	const scene = document.title && target.name;
	return {
		nodes: Array.from(nodes.values()),
		rootCount: childrenOf(top).length,
		target: target.id,
		scene
	};
}
function* walk({ under, path = [], depth, from }) {
	let starts = under?.flatMap((ref) => findByRef(ref) ?? []) ?? [document.documentElement];
	for (const step of path) starts = starts.flatMap((parent) => childrenAt(parent, step));
	const first = from ? findByRef(from) : void 0;
	let hasBegun = !from;
	for (const element of descendants(starts, depth)) if (hasBegun ||= element === first) yield element;
	if (!hasBegun) fail("stale_ref", `${from} has gone or moved.`);
}
function childrenAt(parent, { name, nth, index }) {
	const named = childrenOf(parent).filter((child, at) => at === (index ?? at) && nameOf(child) === name);
	return nth === void 0 ? named : named.slice(nth, nth + 1);
}
function passes(element, { name, text, component, active }) {
	const holds = (part, ...wholes) => wholes.some((whole) => whole?.toLowerCase().includes(part.toLowerCase()));
	return (name === void 0 || holds(name, nameOf(element), element.getAttribute("name"))) && (component === void 0 || componentsOf(element).some((each) => each.toLowerCase() === component.toLowerCase())) && (text === void 0 || holds(text, textOf(element), labelOf(element))) && (active === void 0 || active === isVisible(element));
}
function describe$1(element, siblings) {
	const name = nameOf(element);
	const namesakes = siblings.length > MAX_SIBLINGS_COMPARED ? [] : siblings.filter((each) => nameOf(each) === name);
	const [text, label] = [textOf(element), labelOf(element)].map((each) => each && excerpt(each, MAX_TEXT_LENGTH$1));
	const disabled = element.matches(":disabled, [aria-disabled=true]") || void 0;
	return {
		ref: refOf(element),
		name,
		index: siblings.indexOf(element),
		nth: namesakes.length > 1 ? namesakes.indexOf(element) : void 0,
		childCount: childrenOf(element).length,
		active: isVisible(element),
		components: componentsOf(element),
		text,
		label,
		facts: {
			checked: checkedOf(element),
			disabled,
			crossOrigin: isOpaqueFrame(element) || void 0
		}
	};
}
function componentsOf(element) {
	const kind = is(element, "input") ? element.type : element.getAttribute("role");
	return kind && kind !== element.localName ? [element.localName, excerpt(kind, 100)] : [element.localName];
}
// src/dom/geometry.ts
const NOWHERE = {
	x: 0,
	y: 0,
	width: 0,
	height: 0
};
function viewport() {
	return {
		x: 0,
		y: 0,
		width: innerWidth,
		height: innerHeight
	};
}
function isEmpty(rect) {
	return rect.width <= 0 || rect.height <= 0;
}
function centre(rect) {
	return {
		x: round(rect.x + rect.width / 2),
		y: round(rect.y + rect.height / 2)
	};
}
function distance(a, b) {
	return Math.hypot(a.x - b.x, a.y - b.y);
}
function round(value) {
	return Math.round(value * 100) / 100;
}
function rounded({ x, y, width, height }) {
	return {
		x: round(x),
		y: round(y),
		width: round(width),
		height: round(height)
	};
}
function intersection(a, b) {
	return between(a, b, Math.max, Math.min);
}
function widest(rects) {
	return rects.toSorted((a, b) => b.width - a.width)[0];
}
function union(rects) {
	const [first = NOWHERE, ...others] = rects.filter((rect) => !isEmpty(rect));
	return others.reduce((a, b) => between(a, b, Math.min, Math.max), first);
}
function between(a, b, start, end) {
	const [x, y] = [start(a.x, b.x), start(a.y, b.y)];
	return {
		x,
		y,
		width: end(a.x + a.width, b.x + b.width) - x,
		height: end(a.y + a.height, b.y + b.height) - y
	};
}
function spaceOf(element) {
	const frame = frameOf(element);
	if (!is(frame, "iframe")) return {
		x: 0,
		y: 0,
		scale: 1
	};
	const box = boundsOf(frame);
	const { paddingLeft, paddingTop } = styleOf(frame);
	const [left, top] = [frame.clientLeft + parseFloat(paddingLeft), frame.clientTop + parseFloat(paddingTop)];
	const scale = box.width / frame.offsetWidth || 1;
	return {
		x: box.x + left * scale,
		y: box.y + top * scale,
		scale
	};
}
function onPage(element, rect) {
	const { x, y, scale } = spaceOf(element);
	return {
		x: x + rect.x * scale,
		y: y + rect.y * scale,
		width: rect.width * scale,
		height: rect.height * scale
	};
}
function localPoint(element, point) {
	const { x, y, scale } = spaceOf(element);
	return {
		x: (point.x - x) / scale,
		y: (point.y - y) / scale
	};
}
function linesOf(element, texts) {
	return texts.flatMap((text) => {
		const range = text.ownerDocument.createRange();
		range.selectNodeContents(text);
		return Array.from(range.getClientRects(), (rect) => onPage(element, rect)).filter((rect) => !isEmpty(rect));
	});
}
function wrappedBoxes(element) {
	const boxes = styleOf(element).display === "inline" ? Array.from(element.getClientRects()) : [];
	return boxes.length > 1 ? boxes.map((box) => onPage(element, box)) : [];
}
function boundsOf(element) {
	const box = element.getBoundingClientRect();
	if (box.width > 0 || element.getClientRects().length > 0) return onPage(element, box);
	const content = styleOf(element).display === "contents" ? childNodesOf(element) : [];
	return union([...content.filter(isElement).map(boundsOf), ...linesOf(element, content.filter(isText))]);
}
// src/scene/members.ts
const LAYOUT_STYLES = [
	"display",
	"position",
	"visibility",
	"opacity",
	"overflow",
	"z-index",
	"pointer-events"
];
const LOOKS = [
	"color",
	"background-color",
	"font-family",
	"font-size",
	"font-weight",
	"margin",
	"padding",
	"border"
];
function getMembers({ ref, member, maxChars }) {
	const element = elementOf(ref);
	const styles = member === void 0 ? [...LAYOUT_STYLES, ...LOOKS] : [member];
	const whole = [
		[element.localName, Object.entries(properties(element))],
		["attributes", Array.from(element.attributes, (attribute) => [attribute.name, attributeText(element, attribute)])],
		["style", styles.map((name) => [name, styleOf(element).getPropertyValue(name) || void 0])]
	];
	let truncated = false;
	const bounded = ([name, value]) => {
		const shown = toJson(value, maxChars);
		truncated ||= name === (member ?? name) && JSON.stringify(shown) !== JSON.stringify(value);
		return [name, shown];
	};
	return {
		components: whole.map(([type, members]) => ({
			type,
			members: Object.fromEntries(members.map(bounded))
		})),
		truncated
	};
}
function attributeText(element, { name, value }) {
	if (name === "value" && isSecret(element)) return REDACTED;
	return /^(value$|data-|aria-value)/.test(name) ? secrets.redact(value) : value;
}
function properties(element) {
	const field = is(element, "input", "textarea", "select") ? element : void 0;
	const { scrollLeft: left, scrollTop: top, scrollWidth: width, scrollHeight: height } = element;
	return {
		bounds: rounded(boundsOf(element)),
		text: textOf(element),
		value: field?.value && isSecret(field) ? REDACTED : field?.value,
		checked: checkedOf(element),
		options: is(element, "select") ? Array.from(element.options, (option) => option.label) : void 0,
		validationMessage: field?.validationMessage && isSecret(field) ? REDACTED : field?.validationMessage,
		disabled: disabledBy(element) !== void 0,
		focused: focusedElement() === element,
		scroll: width > element.clientWidth || height > element.clientHeight ? {
			left,
			top,
			width,
			height
		} : void 0,
		shadowRoot: element.shadowRoot?.mode
	};
}
// src/dom/changes.ts
const GLANCE_MS = 50;
const EVENTS = [...[
	"input",
	"change",
	"focusin",
	"focusout",
	"scroll",
	"toggle",
	"load",
	"error",
	"slotchange"
], ...[
	"pointerover",
	"pointerout",
	"pointerdown",
	"pointerup",
	"transitionend",
	"animationend"
]];
const EVERY_MUTATION = {
	subtree: true,
	childList: true,
	characterData: true,
	attributes: true
};
function listen(roots, events, attributeFilter) {
	const heard = new AbortController();
	const { signal } = heard;
	const hear = () => heard.abort();
	const observer = new MutationObserver(hear);
	signal.addEventListener("abort", () => observer.disconnect());
	for (const root of roots) {
		observer.observe(root, {
			...EVERY_MUTATION,
			attributeFilter
		});
		for (const type of events) root.addEventListener(type, hear, {
			capture: true,
			passive: true,
			signal
		});
	}
	return heard;
}
async function nextChange(withinMs, signal) {
	const roots = treeRoots();
	const deadline = performance.now() + withinMs;
	const fields = roots.flatMap((root) => Array.from(root.querySelectorAll("input, textarea, select")));
	const glance = () => [...[
		innerWidth,
		innerHeight,
		scrollX,
		scrollY,
		focusedElement(),
		document.fonts.status
	], ...fields.flatMap(({ value, checked }) => [value, checked])];
	const first = glance();
	const heard = listen(roots, EVENTS);
	const ended = AbortSignal.any([signal, heard.signal]);
	while (!ended.aborted && performance.now() < deadline) {
		const isAnimated = runningAnimations(roots).length > 0;
		await delay(Math.min(GLANCE_MS, Math.ceil(deadline - performance.now())), ended).catch(() => void 0);
		if (isAnimated || glance().some((each, at) => each !== first[at])) break;
	}
	heard.abort();
	signal.throwIfAborted();
}
// src/dom/settling.ts
const QUIET_MS = 50;
const MAX_SETTLE_MS = 1e3;
let bookingsOfOurOwn = 0;
async function settle(deadline = performance.now() + MAX_SETTLE_MS, pause = () => delay(QUIET_MS)) {
	for (let hasChanged = true; hasChanged && performance.now() < deadline;) {
		const heard = listen([document], [], [
			"class",
			"hidden",
			"open",
			"disabled"
		]);
		await pause();
		hasChanged = heard.signal.aborted;
		heard.abort();
	}
}
async function settleAfter(deliver, isPatient = false) {
	const bookings = countBookings();
	const leaving = new AbortController();
	addEventListener("beforeunload", () => leaving.abort(), { signal: leaving.signal });
	try {
		await deliver();
		const deadline = performance.now() + MAX_SETTLE_MS;
		await settle(deadline, () => nextTask().then(nextTask));
		if (isPatient || countBookings() !== bookings) await settle(deadline);
		if (leaving.signal.aborted) await delay(deadline - performance.now());
	} finally {
		leaving.abort();
	}
}
function countBookings() {
	const [timer, frame] = [setTimeout(() => void 0), requestAnimationFrame(() => void 0)];
	clearTimeout(timer);
	cancelAnimationFrame(frame);
	return timer + frame - (bookingsOfOurOwn += 2);
}
// src/dom/line-clamp.ts
const LINE_REACH = 6;
function isLeftOut({ y, height }, end) {
	return y + Math.min(height / 2, LINE_REACH) > end;
}
function clamped(box, end) {
	return isLeftOut(box, end) ? box : {
		...box,
		height: Math.min(box.height, end - box.y)
	};
}
function clampEnd(element) {
	const style = styleOf(element);
	const most = parseInt(style.getPropertyValue("-webkit-line-clamp"));
	if (!most || !/box|flow-root/.test(style.display) || style.overflowY === "visible") return 1e400;
	const { y, height } = boundsOf(element);
	const boxEnd = y + height - parseFloat(style.paddingBottom) - parseFloat(style.borderBottomWidth);
	const pieces = Array.from(descendants([element])).flatMap((each) => linesOf(each, ownTextNodes(each)));
	let [lines, end] = [0, -1e400];
	for (const piece of pieces.sort((a, b) => a.y - b.y)) {
		if (centre(piece).y > end && ++lines > most) return Math.max(boxEnd, Math.min(end, piece.y));
		end = Math.max(end, piece.y + piece.height);
	}
	return 1e400;
}
// src/dom/scrolling.ts
function scrolls(overflow) {
	return overflow === "auto" || overflow === "scroll";
}
function scrollIntoView(element) {
	lineage(element).find((each) => each.getClientRects().length > 0)?.scrollIntoView({
		block: "center",
		inline: "center",
		behavior: "instant"
	});
}
function scrollNearest(element, dx, dy) {
	return lineage(element).some((each) => {
		const { overflowX, overflowY } = styleOf(each);
		return scrollBy(each, scrolls(overflowX) ? dx : 0, scrolls(overflowY) ? dy : 0) || is(each, "body", "html") && scrollBy(each.ownerDocument.scrollingElement ?? each, dx, dy);
	});
}
function scrollBy(element, left, top) {
	const { scrollLeft, scrollTop } = element;
	element.scrollBy({
		left,
		top,
		behavior: "instant"
	});
	return element.scrollLeft !== scrollLeft || element.scrollTop !== scrollTop;
}
// src/ui/selectors.ts
const PSEUDO = {
	hover: (element) => element.matches(":hover"),
	active: (element) => element.matches(":active"),
	focus: (element) => element === focusedElement(),
	checked: (element) => checkedOf(element) === true,
	disabled: (element) => disabledBy(element) !== void 0,
	enabled: (element) => disabledBy(element) === void 0,
	root: (element) => element === document.documentElement
};
function uiName(element) {
	return [
		"id",
		"data-testid",
		"name"
	].map((name) => element.getAttribute(name)).find(Boolean) ?? "";
}
function select(selector) {
	if (selector.kind === "ref") return [elementOf(selector.ref)];
	const refs = new Set(selector.kind === "refs" ? selector.refs : selector.alternatives.flatMap(refsOfMatches));
	return Array.from(descendants()).filter((element) => refs.has(refOf(element)));
}
function refsOfMatches(parts) {
	let outer;
	for (const part of parts) {
		const ancestors = (element) => lineage(element).slice(1, part.child ? 2 : void 0);
		const isPlaced = (element) => !outer || ancestors(element).some((each) => outer?.has(each));
		outer = new Set(Array.from(descendants()).filter((element) => fits(element, part) && isPlaced(element)));
	}
	return Array.from(outer ?? [], refOf);
}
function fits(element, { type, name, classes = [], pseudo = [] }) {
	return (type === void 0 || type.toLowerCase() === element.localName.toLowerCase()) && (name === void 0 || name === uiName(element)) && classes.every((each) => element.classList.contains(each)) && pseudo.every((each) => PSEUDO[each](element));
}
// src/ui/node.ts
const MAX_TEXT_LENGTH = 4e3;
const ROLES = [
	["toggle", "input[type=checkbox], input[type=radio], summary, [role=checkbox], [role=radio], [role=switch]"],
	["slider", "input[type=range], [role=slider]"],
	["dropdown", "select, [role=combobox]:not(input)"],
	["button", "button, input[type=button], input[type=submit], input[type=reset], input[type=image], [role=button]"],
	["control", "a[href], input[type=color], input[type=file], [role=link], [role=tab], [role=menuitem], [role=option]"],
	["textInput", `input, textarea, ${EDITOR}`],
	["image", "img, svg, canvas, video"]
];
const ANY_ROLE = ROLES.map(([, selector]) => selector).join();
const NAMED_BY_CONTENT = [
	"button",
	"toggle",
	"control"
];
const STATES = [
	"hover",
	"active",
	"checked"
];
function describe(element, focused, end) {
	const style = styleOf(element);
	const role = (element.matches(ANY_ROLE) ? ROLES.find(([, selector]) => element.matches(selector))?.[0] : void 0) ?? (isScroller(element, style) ? "scrollViewport" : void 0);
	const text = sentenceOf(element) ?? (role === "button" || isField(element) ? fieldText(element) : void 0);
	const label = labelOf(element) ?? (!text && NAMED_BY_CONTENT.includes(role ?? "") ? wordsOf(element) : void 0);
	const states = STATES.filter((state) => PSEUDO[state](element));
	const isSprawling = !role && element.childElementCount > 0 && wrappedBoxes(element).length > 0;
	return {
		ref: refOf(element),
		type: element.localName,
		name: uiName(element) || void 0,
		classes: element.classList.length > 0 ? Array.from(element.classList) : void 0,
		text: text && excerpt(text, MAX_TEXT_LENGTH),
		label: label && label !== text ? excerpt(label, MAX_TEXT_LENGTH) : void 0,
		value: valueOf(element),
		bounds: nodeBounds(element, end),
		role,
		undisplayed: style.display === "none" || style.display !== "contents" && !element.checkVisibility() || void 0,
		invisible: style.visibility !== "visible" || void 0,
		disabled: disabledBy(element) && true,
		focused: element === focused && !is(element, "body", "html") || void 0,
		states: states.length > 0 ? states : void 0,
		ignoresPointer: style.pointerEvents === "none" || style.display === "contents" || isSprawling || void 0,
		clips: style.overflow !== "visible" && !lendsOverflow(element) || void 0,
		placeholder: isOpaqueFrame(element) || void 0
	};
}
function isScroller(element, style = styleOf(element)) {
	return is(element, "html", "iframe") || [style.overflowX, style.overflowY].some(scrolls) && !lendsOverflow(element);
}
function nodeBounds(element, end = 1e400) {
	return rounded(element === document.documentElement ? viewport() : clamped(extentOf(element, end), end));
}
function lendsOverflow(element) {
	return is(element, "body") && styleOf(element.ownerDocument.documentElement).overflow === "visible";
}
function extentOf(element, end) {
	const style = styleOf(element);
	const shown = (boxes) => boxes.filter((box) => !isLeftOut(box, end));
	const bounds = boundsOf(element);
	if (is(element, "tr") && style.display === "table-row") return union([bounds, ...Array.from(element.cells).flatMap((cell) => cell.rowSpan === 1 ? [] : boundsOf(cell))]);
	if (style.display === "inline" && !element.matches("svg, iframe")) {
		const inner = childrenOf(element).map((child) => extentOf(child, end));
		return union([widest(shown(wrappedBoxes(element))) ?? bounds, ...shown(inner)]);
	}
	return is(element, "body") && style.overflowY === "visible" ? {
		...bounds,
		height: Math.max(bounds.height, element.scrollHeight)
	} : bounds;
}
function valueOf(element) {
	if (is(element, "input") && /number|range/.test(element.type) && !isSecret(element) && Number.isFinite(element.valueAsNumber)) return element.valueAsNumber;
	const text = isField(element) ? fieldText(element) : void 0;
	return checkedOf(element) ?? sliderValue(element) ?? (text && excerpt(text, MAX_TEXT_LENGTH));
}
// src/ui/styles.ts
const TRANSPARENT = "#00000000";
const AS_SPECIFIED = /^(width|height|left|top|right|bottom)$/;
let palette = null;
const isFlex = (style) => style.display.endsWith("flex");
function isFlexItem(element) {
	const container = lineage(element).find((each) => each !== element && styleOf(each).display !== "contents");
	return container !== void 0 && isFlex(styleOf(container));
}
const READERS = {
	position: ({ position }) => position === "absolute" || position === "fixed" ? "absolute" : "relative",
	overflow: ({ overflow }) => overflow === "visible" ? "visible" : "hidden",
	"flex-direction": (style) => isFlex(style) ? style.flexDirection : "column",
	"flex-grow": ({ flexGrow }, element) => isFlexItem(element) ? flexGrow : "0",
	"flex-shrink": ({ flexShrink }, element) => isFlexItem(element) ? flexShrink : "0",
	"align-items": ({ alignItems }) => alignItems.replace("normal", "stretch"),
	"justify-content": ({ justifyContent }) => justifyContent.replace("normal", "flex-start"),
	"background-image": ({ backgroundImage }) => /^url\("(?!data:)([^"]{1,300})"\)$/.exec(backgroundImage)?.[1] ?? backgroundImage.replace(/\(.*/s, "")
};
function resolveStyles(element, names, textAlign = "") {
	const style = styleOf(element);
	const valueOf = (name) => {
		if (name === "-unity-text-align") return textAlign;
		if (name === "background-color" && element === document.documentElement) return canvasColour();
		if (/^border-.*-color$/.test(name) && style.getPropertyValue(name.replace("color", "style")) === "none") return TRANSPARENT;
		const value = (AS_SPECIFIED.test(name) ? element.computedStyleMap?.().get(name) : void 0)?.toString() ?? READERS[name]?.(style, element) ?? style.getPropertyValue(name);
		return value && /^(?!--)(.*-)?color$/.test(name) ? hex(value) : value;
	};
	return Object.fromEntries(names.map((name) => [name, valueOf(name)]).filter(([, value]) => value !== ""));
}
function canvasColour() {
	const own = Array.from(document.querySelectorAll("html, body"), (each) => hex(styleOf(each).backgroundColor));
	const { colorScheme } = styleOf(document.documentElement);
	const prefersDark = !colorScheme.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches;
	const isDark = colorScheme.includes("dark") && prefersDark;
	return own.find((colour) => !/^#.{6}00$/.test(colour)) ?? (isDark ? "#121212" : "#FFFFFF");
}
function hex(colour) {
	return `#${channelsOf(colour).map((channel) => Math.round(channel).toString(16).padStart(2, "0")).join("").toUpperCase()}`.replace(/(?<=^.{7})FF$/, "");
}
function channelsOf(colour) {
	const [, red, green, blue, alpha = "1"] = /^rgba?\(([\d.]+), ([\d.]+), ([\d.]+)(?:, ([\d.]+))?\)$/.exec(colour) ?? [];
	if (red !== void 0) return [
		Number(red),
		Number(green),
		Number(blue),
		Number(alpha) * 255
	];
	palette ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
	if (!palette) return [
		0,
		0,
		0,
		0
	];
	Object.assign(palette, {
		globalCompositeOperation: "copy",
		fillStyle: colour
	}).fillRect(0, 0, 1, 1);
	return Array.from(palette.getImageData(0, 0, 1, 1).data);
}
// src/ui/text-fit.ts
function measureText(element, outerEnd, end) {
	const letters = lettersOf(element, end);
	if (!letters) return void 0;
	const wraps = wrappedBoxes(element).length > 0;
	const box = wraps ? nodeBounds(element, end) : clamped(boundsOf(element), outerEnd);
	const style = styleOf(element);
	const scale = boundsOf(element).width / (element.offsetWidth ?? 0);
	const zoom = Number.isFinite(scale) && Math.abs(scale - 1) * box.width > 1 ? scale : 1;
	const pixels = (name) => parseFloat(style.getPropertyValue(name)) || 0;
	const inset = (side) => pixels(`padding-${side}`) + pixels(`border-${side}-width`);
	const along = (start, size, before, after, places) => {
		const available = Math.max(0, box[size] / zoom - inset(before) - inset(after));
		const needed = Math.min(wraps || isScroller(element, style) ? available : 1e400, letters[size] / zoom);
		const share = ((letters[start] - box[start]) / zoom - inset(before)) / (available - needed);
		return [
			round(needed),
			round(available),
			places[share > .75 ? 2 : share > .25 ? 1 : 0] ?? ""
		];
	};
	const [neededWidth, availableWidth, across] = along("x", "width", "left", "right", [
		"left",
		"center",
		"right"
	]);
	const [neededHeight, availableHeight, down] = along("y", "height", "top", "bottom", [
		"upper",
		"middle",
		"lower"
	]);
	return {
		textFit: {
			neededWidth,
			neededHeight,
			availableWidth,
			availableHeight
		},
		align: `${down}-${across}`
	};
}
function lettersOf(element, end) {
	const shown = (texts) => linesOf(element, texts).filter((line) => !isLeftOut(line, end));
	const lines = shown(ownTextNodes(element));
	if (!lines[0]) return void 0;
	if (wrappedBoxes(element).length > 0) return widest(lines);
	const own = union(lines);
	const box = boundsOf(element);
	const style = styleOf(element);
	const letters = (own.x < box.x - 1 || own.x + own.width > box.x + box.width + 1 || own.y > box.y + box.height) && childrenOf(element).length > 0 ? union(shown(lineNodes(element))) : own;
	const excess = lines[0].height - parseFloat(style.lineHeight);
	return excess > 0 && style.display !== "inline" ? {
		...letters,
		y: letters.y + excess / 2,
		height: letters.height - excess
	} : letters;
}
// src/ui/frame.ts
const MAX_FRAME_NODES = 5e4;
const TOP_LAYER = "dialog:modal, :popover-open";
function buildFrame({ target: { traits } }, options) {
	const { matched = [], styles: wanted, selectedOnly, page, rules, isForSteps = false } = options;
	const placed = paintOrder(isForSteps);
	const focused = focusedElement();
	const selected = new Set(matched);
	const ancestors = /* @__PURE__ */ new Set([document.documentElement, ...matched.flatMap(lineage)]);
	const isWanted = (element) => !selectedOnly || ancestors.has(element) || lineage(element).some((each) => selected.has(each));
	const { start, count } = page ?? {
		start: 0,
		count: MAX_FRAME_NODES
	};
	const unseen = /* @__PURE__ */ new Set();
	const clampEnds = /* @__PURE__ */ new Map();
	const upToEnd = placed.slice(0, Math.min(start + count, MAX_FRAME_NODES)).map(({ element, parent }, index) => {
		const outerEnd = clampEnds.get(parent) ?? 1e400;
		const end = isForSteps ? 1e400 : Math.min(outerEnd, clampEnd(element));
		clampEnds.set(index, end);
		const node = describe(element, focused, outerEnd);
		if (isLeftOut(node.bounds, outerEnd)) unseen.add(index);
		const fit = isForSteps ? void 0 : measureText(element, outerEnd, end);
		if (unseen.has(parent) || node.clips && node.bounds.width === 1 && node.bounds.height === 1) unseen.add(index);
		Object.assign(node, {
			parent,
			textFit: fit?.textFit,
			invisible: unseen.has(index) || node.invisible
		});
		if (index < start || !isWanted(element)) return node;
		return {
			...node,
			styles: wanted && resolveStyles(element, wanted, fit?.align),
			rules: rules?.indicesOf(element)
		};
	});
	const matches = placed.slice(0, MAX_FRAME_NODES).flatMap(({ element }, at) => selected.has(element) ? [at] : []);
	const nodes = upToEnd.slice(start);
	const truncated = placed.length > MAX_FRAME_NODES;
	return {
		width: innerWidth,
		height: innerHeight,
		scale: 1,
		traits,
		nodes,
		truncated,
		matches,
		rules: rules?.rules
	};
}
function paintOrder(listsShapes) {
	const placed = [];
	const pending = [{ element: document.documentElement }];
	const afloat = [];
	const push = (elements, parent) => {
		const ranked = elements.map((element) => ({
			element,
			parent,
			rank: stackRank(element)
		}));
		for (const each of ranked.sort((a, b) => a.rank - b.rank).reverse()) pending.push(each);
	};
	for (let next = pending.pop(); next && placed.length <= MAX_FRAME_NODES; next = pending.pop()) {
		const isLeaf = next.element.localName === "svg" && !listsShapes || is(next.element, "select");
		const held = [];
		for (const child of isLeaf ? [] : childrenOf(next.element)) (isAfloat(child) ? afloat : held).push(child);
		push(held, placed.push(next) - 1);
		if (pending.length === 0) push(afloat.splice(0), 0);
	}
	return placed;
}
function isAfloat(element) {
	return (styleOf(element).position === "fixed" || element.matches(TOP_LAYER)) && element.ownerDocument === document && isVisible(element);
}
function stackRank(element) {
	const { position, zIndex } = styleOf(element);
	if (element.matches(TOP_LAYER)) return Number.MAX_SAFE_INTEGER;
	if (position === "static") return 0;
	const bottom = (each) => each.getBoundingClientRect().bottom;
	const hangsOut = (child) => styleOf(child).position === "absolute" && isVisible(child) && bottom(child) > bottom(element) + 1;
	return parseInt(zIndex) || (position === "relative" && !childrenOf(element).some(hangsOut) ? 0 : .5);
}
// src/ui/stillness.ts
const TOLERANCE = .5;
const ANIMATION_FRAME_MS = 17;
let beforeLastFrame = [];
function noteSnapshot(nodes) {
	requestAnimationFrame(() => beforeLastFrame = nodes);
}
async function awaitMotion(ref, seenAt) {
	const earlier = beforeLastFrame.find((node) => node.ref === ref)?.bounds;
	if (runningAnimations().length > 0) await Promise.all([nextFrame().then(nextFrame), delay(ANIMATION_FRAME_MS)]);
	else if (!earlier || distance(centre(earlier), seenAt) > TOLERANCE) await nextFrame();
}
function requireAt(element, seenAt) {
	if (distance(centre(nodeBounds(element)), seenAt) > TOLERANCE) notReady(element, "is moving. Stop what moves it, or give `timeoutMs: 0`.");
}
// src/ui/capture.ts
const NO_CAPTURE = "A page cannot capture itself. Give connect() a `capture` function, or use ui_inspect.";
async function takePicture(capture, element, call) {
	const pixels = await (capture ?? fail("unsupported", NO_CAPTURE))();
	const box = typeof pixels === "object" && "isConnected" in pixels && pixels.isConnected && boundsOf(pixels);
	const pictured = box && !isEmpty(box) ? box : viewport();
	const image = await createImageBitmap(typeof pixels === "string" ? fromDataUrl(pixels) : pixels);
	const seen = intersection(element ? boundsOf(element) : viewport(), viewport());
	if (isEmpty(seen)) fail("not_interactable", "The element has no size or is off the screen, so it cannot be captured.");
	const [x, y] = [Math.floor(seen.x), Math.floor(seen.y)];
	const [width, height] = [Math.ceil(seen.x + seen.width) - x, Math.ceil(seen.y + seen.height) - y];
	const canvas = new OffscreenCanvas(width, height);
	const context = canvas.getContext("2d") ?? fail("no_graphics", "The browser gave no canvas to draw on.");
	context.imageSmoothingQuality = "high";
	context.drawImage(image, pictured.x - x, pictured.y - y, pictured.width, pictured.height);
	return {
		pieces: [{
			x,
			y,
			width,
			height,
			blob: await call.addImage(await canvas.convertToBlob())
		}],
		pictured: rounded(pictured)
	};
}
function fromDataUrl(url) {
	const [, type, data] = /^data:(image\/\w+);base64,(.*)$/s.exec(url) ?? [];
	if (data === void 0) fail("task_failed", "`capture` gave text that is not an image's data URL.");
	return new Blob([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))], { type });
}
// ../../node_modules/parsel-js/dist/parsel.js
const TOKENS = {
	attribute: /\[\s*(?:(?<namespace>\*|[-\w\P{ASCII}]*)\|)?(?<name>[-\w\P{ASCII}]+)\s*(?:(?<operator>\W?=)\s*(?<value>.+?)\s*(\s(?<caseSensitive>[iIsS]))?\s*)?\]/gu,
	id: /#(?<name>[-\w\P{ASCII}]+)/gu,
	class: /\.(?<name>[-\w\P{ASCII}]+)/gu,
	comma: /\s*,\s*/g,
	combinator: /\s*[\s>+~]\s*/g,
	"pseudo-element": /::(?<name>[-\w\P{ASCII}]+)(?:\((?<argument>¶*)\))?/gu,
	"pseudo-class": /:(?<name>[-\w\P{ASCII}]+)(?:\((?<argument>¶*)\))?/gu,
	universal: /(?:(?<namespace>\*|[-\w\P{ASCII}]*)\|)?\*/gu,
	type: /(?:(?<namespace>\*|[-\w\P{ASCII}]*)\|)?(?<name>[-\w\P{ASCII}]+)/gu
};
const TRIM_TOKENS = /* @__PURE__ */ new Set(["combinator", "comma"]);
const RECURSIVE_PSEUDO_CLASSES = /* @__PURE__ */ new Set([
	"not",
	"is",
	"where",
	"has",
	"matches",
	"-moz-any",
	"-webkit-any",
	"nth-child",
	"nth-last-child"
]);
const nthChildRegExp = /(?<index>[\dn+-]+)\s+of\s+(?<subtree>.+)/;
const RECURSIVE_PSEUDO_CLASSES_ARGS = {
	"nth-child": nthChildRegExp,
	"nth-last-child": nthChildRegExp
};
const getArgumentPatternByType = (type) => {
	switch (type) {
		case "pseudo-element":
		case "pseudo-class": return new RegExp(TOKENS[type].source.replace("(?<argument>¶*)", "(?<argument>.*)"), "gu");
		default: return TOKENS[type];
	}
};
function gobbleParens(text, offset) {
	let nesting = 0;
	let result = "";
	for (; offset < text.length; offset++) {
		const char = text[offset];
		switch (char) {
			case "(":
				++nesting;
				break;
			case ")": --nesting;
		}
		result += char;
		if (nesting === 0) return result;
	}
	return result;
}
function tokenizeBy(text, grammar = TOKENS) {
	if (!text) return [];
	const tokens = [text];
	for (const [type, pattern] of Object.entries(grammar)) for (let i = 0; i < tokens.length; i++) {
		const token = tokens[i];
		if (typeof token !== "string") continue;
		pattern.lastIndex = 0;
		const match = pattern.exec(token);
		if (!match) continue;
		const from = match.index - 1;
		const args = [];
		const content = match[0];
		const before = token.slice(0, from + 1);
		if (before) args.push(before);
		args.push({
			...match.groups,
			type,
			content
		});
		const after = token.slice(from + content.length + 1);
		if (after) args.push(after);
		tokens.splice(i, 1, ...args);
	}
	let offset = 0;
	for (const token of tokens) switch (typeof token) {
		case "string": throw new Error(`Unexpected sequence ${token} found at index ${offset}`);
		case "object":
			offset += token.content.length;
			token.pos = [offset - token.content.length, offset];
			if (TRIM_TOKENS.has(token.type)) token.content = token.content.trim() || " ";
	}
	return tokens;
}
const STRING_PATTERN = /(['"])([^\\\n]*?)\1/g;
const ESCAPE_PATTERN = /\\./g;
function tokenize(selector, grammar = TOKENS) {
	selector = selector.trim();
	if (selector === "") return [];
	const replacements = [];
	selector = selector.replace(ESCAPE_PATTERN, (value, offset) => {
		replacements.push({
			value,
			offset
		});
		return "".repeat(value.length);
	});
	selector = selector.replace(STRING_PATTERN, (value, quote, content, offset) => {
		replacements.push({
			value,
			offset
		});
		return `${quote}${"".repeat(content.length)}${quote}`;
	});
	{
		let pos = 0;
		let offset;
		while ((offset = selector.indexOf("(", pos)) > -1) {
			const value = gobbleParens(selector, offset);
			replacements.push({
				value,
				offset
			});
			selector = `${selector.substring(0, offset)}(${"¶".repeat(value.length - 2)})${selector.substring(offset + value.length)}`;
			pos = offset + value.length;
		}
	}
	const tokens = tokenizeBy(selector, grammar);
	const changedTokens = /* @__PURE__ */ new Set();
	for (const replacement of replacements.reverse()) for (const token of tokens) {
		const { offset, value } = replacement;
		if (!(token.pos[0] <= offset && offset + value.length <= token.pos[1])) continue;
		const { content } = token;
		const tokenOffset = offset - token.pos[0];
		token.content = content.slice(0, tokenOffset) + value + content.slice(tokenOffset + value.length);
		if (token.content !== content) changedTokens.add(token);
	}
	for (const token of changedTokens) {
		const pattern = getArgumentPatternByType(token.type);
		if (!pattern) throw new Error(`Unknown token type: ${token.type}`);
		pattern.lastIndex = 0;
		const match = pattern.exec(token.content);
		if (!match) throw new Error(`Unable to parse content for ${token.type}: ${token.content}`);
		Object.assign(token, match.groups);
	}
	return tokens;
}
function nestTokens(tokens, { list = true } = {}) {
	if (list && tokens.find((t) => t.type === "comma")) {
		const selectors = [];
		const temp = [];
		for (let i = 0; i < tokens.length; i++) if (tokens[i].type === "comma") {
			if (temp.length === 0) throw new Error("Incorrect comma at " + i);
			selectors.push(nestTokens(temp, { list: false }));
			temp.length = 0;
		} else temp.push(tokens[i]);
		if (temp.length === 0) throw new Error("Trailing comma");
		else selectors.push(nestTokens(temp, { list: false }));
		return {
			type: "list",
			list: selectors
		};
	}
	for (let i = tokens.length - 1; i >= 0; i--) {
		let token = tokens[i];
		if (token.type === "combinator") {
			let left = tokens.slice(0, i);
			let right = tokens.slice(i + 1);
			if (left.length === 0) return {
				type: "relative",
				combinator: token.content,
				right: nestTokens(right)
			};
			return {
				type: "complex",
				combinator: token.content,
				left: nestTokens(left),
				right: nestTokens(right)
			};
		}
	}
	switch (tokens.length) {
		case 0: throw new Error("Could not build AST.");
		case 1: return tokens[0];
		default: return {
			type: "compound",
			list: [...tokens]
		};
	}
}
function* flatten(node, parent) {
	switch (node.type) {
		case "list":
			for (let child of node.list) yield* flatten(child, node);
			break;
		case "complex":
			yield* flatten(node.left, node);
			yield* flatten(node.right, node);
			break;
		case "relative":
			yield* flatten(node.right, node);
			break;
		case "compound":
			yield* node.list.map((token) => [token, node]);
			break;
		default: yield [node, parent];
	}
}
function parse(selector, { recursive = true, list = true } = {}) {
	const tokens = tokenize(selector);
	if (!tokens) return;
	const ast = nestTokens(tokens, { list });
	if (!recursive) return ast;
	for (const [token] of flatten(ast)) {
		if (token.type !== "pseudo-class" || !token.argument) continue;
		if (!RECURSIVE_PSEUDO_CLASSES.has(token.name)) continue;
		let argument = token.argument;
		const childArg = RECURSIVE_PSEUDO_CLASSES_ARGS[token.name];
		if (childArg) {
			const match = childArg.exec(argument);
			if (!match) continue;
			Object.assign(token, match.groups);
			argument = match.groups["subtree"];
		}
		if (!argument) continue;
		Object.assign(token, { subtree: parse(argument, {
			recursive: true,
			list: true
		}) });
	}
	return ast;
}
function specificityToNumber(specificity, base) {
	base = base || Math.max(...specificity) + 1;
	return specificity[0] * (base * base) + specificity[1] * base + specificity[2];
}
function specificity(selector) {
	let ast = selector;
	if (typeof ast === "string") ast = parse(ast, { recursive: true });
	if (!ast) return [];
	if (ast.type === "list" && "list" in ast) {
		let base = 10;
		const specificities = ast.list.map((ast) => {
			const sp = specificity(ast);
			base = Math.max(base, ...specificity(ast));
			return sp;
		});
		const numbers = specificities.map((ast) => specificityToNumber(ast, base + 1));
		return specificities[numbers.indexOf(Math.max(...numbers))];
	}
	const ret = [
		0,
		0,
		0
	];
	for (const [token] of flatten(ast)) switch (token.type) {
		case "id":
			ret[0]++;
			break;
		case "class":
		case "attribute":
			ret[1]++;
			break;
		case "pseudo-element":
		case "type":
			ret[2]++;
			break;
		case "pseudo-class":
			if (token.name === "where") break;
			if (!RECURSIVE_PSEUDO_CLASSES.has(token.name) || !token.subtree) {
				ret[1]++;
				break;
			}
			specificity(token.subtree).forEach((s, i) => ret[i] += s);
			if (token.name === "nth-child" || token.name === "nth-last-child") ret[1]++;
	}
	return ret;
}
// src/ui/rules.ts
const MAX_VALUE_LENGTH = 500;
const TIER = {
	layered: 0,
	plain: 1,
	inline: 2,
	important: 3
};
var RuleIndex = class {
	rules = [];
	unreadable = /* @__PURE__ */ new Set();
	#indices = /* @__PURE__ */ new Map();
	#matched = /* @__PURE__ */ new Map();
	#roots = /* @__PURE__ */ new Set();
	indicesOf(element) {
		for (const root of [element.shadowRoot, element.getRootNode()]) {
			if (!root || this.#roots.has(root)) continue;
			this.#roots.add(root);
			for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) this.#readSheet(root, sheet, TIER.plain);
		}
		const inline = rank({
			origin: "inline",
			specificity: 0
		}, element.style, TIER.inline);
		const ranked = [...this.#matched.get(element) ?? [], ...inline];
		ranked.sort((a, b) => a.tier - b.tier || Number(a.rule.specificity) - Number(b.rule.specificity));
		for (const { rule } of ranked) if (!this.#indices.has(rule)) this.#indices.set(rule, this.rules.push(rule) - 1);
		return ranked.map(({ rule }) => this.#indices.get(rule) ?? 0);
	}
	#readSheet(root, sheet, tier) {
		try {
			if (!sheet.disabled && appliesTo(root, sheet.media)) this.#readRules(root, sheet.cssRules, tier);
		} catch {
			this.unreadable.add(sheet.href ?? "a sheet");
		}
	}
	#readRules(root, rules, tier, outer) {
		for (const rule of Array.from(rules)) {
			if (rule.styleSheet) this.#readSheet(root, rule.styleSheet, rule.layerName == null ? tier : TIER.layered);
			const [, kind] = /^CSS(Style|Media|Supports|LayerBlock)Rule$/.exec(rule.constructor.name) ?? [];
			if (!kind || !(kind === "Supports" ? CSS.supports(rule.conditionText ?? "") : appliesTo(root, rule.media))) continue;
			const selectors = outer ? rule.selectorText?.replaceAll("&", `:is(${outer})`) ?? outer : rule.selectorText;
			for (const selector of rule.style && selectors ? split(selectors, ",") : []) this.#match(root, rule, selector, tier);
			if (rule.cssRules) this.#readRules(root, rule.cssRules, kind === "LayerBlock" ? TIER.layered : tier, selectors);
		}
	}
	#match(root, { style, parentStyleSheet }, selector, tier) {
		const targets = targetsOf(root, selector);
		if (targets.length === 0) return;
		const ranked = rank({
			origin: "sheet",
			source: { file: plainAddress(parentStyleSheet?.href ?? void 0) },
			selector,
			specificity: specificityOf(selector)
		}, style, selector === ":host" ? TIER.layered : tier);
		for (const target of targets) this.#matched.set(target, [...this.#matched.get(target) ?? [], ...ranked]);
	}
};
function rank(rule, style, tier) {
	const all = split(style?.cssText ?? "", ";").map((text) => /^([^:]+):\s*(.*?)(\s*!important)?$/s.exec(text) ?? []);
	return [false, true].flatMap((isImportant) => {
		const declarations = all.filter(([, name, , mark]) => name !== void 0 && isImportant === (mark !== void 0)).map(([, name = "", value = ""]) => ({
			name,
			value: excerpt(value, MAX_VALUE_LENGTH)
		}));
		return declarations.length > 0 ? {
			rule: {
				...rule,
				declarations
			},
			tier: tier + (isImportant ? TIER.important : 0)
		} : [];
	});
}
function appliesTo(root, media) {
	const view = windowOf(root.firstElementChild ?? document.documentElement);
	return !media?.length || view.matchMedia(media.mediaText).matches;
}
function targetsOf(root, selector) {
	try {
		return selector === ":host" && "host" in root ? [root.host] : Array.from(root.querySelectorAll(selector));
	} catch {
		return [];
	}
}
function split(text, separator) {
	const parts = [""];
	let depth = 0;
	for (const token of text.match(/\\.|"(?:\\.|[^"\\])*"|./gs) ?? []) {
		depth += "([{".includes(token) ? 1 : ")]}".includes(token) ? -1 : 0;
		parts.push(token === separator && depth === 0 ? "" : (parts.pop() ?? "") + token);
	}
	return parts.map((part) => part.trim()).filter(Boolean);
}
function specificityOf(selector) {
	const plain = selector.replace(/\\(?:[\da-f]{1,6} ?|.)|"(?:\\.|[^"\\])*"|&/gis, "x");
	try {
		return specificityToNumber(specificity(plain), 100);
	} catch {
		return 0;
	}
}
const CLASSES = [
	[/pointer|click|contextmenu/, "PointerEvent"],
	[/^mouse/, "MouseEvent"],
	[/^drag|^drop/, "DragEvent"],
	[/^wheel/, "WheelEvent"],
	[/^touch/, "TouchEvent"],
	[/^key/, "KeyboardEvent"],
	[/input$/, "InputEvent"]
];
function fire(target, type, init = {}) {
	const view = windowOf(target);
	const EventClass = view[CLASSES.find(([types]) => types.test(type))?.[1] ?? "Event"];
	const bubbles = !/^(pointer|mouse)(enter|leave)$|^cancel$/.test(type);
	const whole = {
		view,
		bubbles,
		cancelable: !/^(pointer|mouse)(enter|leave)$|^(input|change)$|capture$/.test(type),
		composed: bubbles && type !== "change",
		...init
	};
	return target.dispatchEvent(new EventClass(type, whole));
}
function fireAt(target, type, point, init) {
	const { x: clientX, y: clientY } = localPoint(target, point);
	return fire(target, type, {
		clientX,
		clientY,
		screenX: point.x,
		screenY: point.y,
		pointerId: 1,
		isPrimary: true,
		pointerType: "mouse",
		...init
	});
}
function fireTouch(target, type, point) {
	if (!("Touch" in globalThis)) return true;
	const view = windowOf(target);
	const { x, y } = localPoint(target, point);
	const place = {
		clientX: x,
		clientY: y,
		pageX: x + view.scrollX,
		pageY: y + view.scrollY
	};
	const changedTouches = [new view.Touch({
		identifier: 1,
		target,
		...place
	})];
	const touches = type === "touchend" ? [] : changedTouches;
	return fire(target, type, {
		touches,
		targetTouches: touches,
		changedTouches
	});
}
// src/input/fields.ts
const MAX_LISTED = 10;
function hasCaret(element) {
	return is(element, "input", "textarea") && element.selectionStart !== null;
}
function fieldOf(element) {
	if (is(element, "label") && element.control) return element.control;
	const inside = isField(element) || !element.shadowRoot ? [] : Array.from(descendants([element])).filter(isField);
	return (inside.length === 1 ? inside[0] : void 0) ?? element;
}
function radioGroupOf(radio) {
	const inputs = (radio.form ?? radio.getRootNode()).querySelectorAll("input");
	return Array.from(inputs).filter(({ type, name }) => type === "radio" && name === radio.name);
}
function contentOf(control) {
	if (is(control, "select")) return Array.from(control.selectedOptions, ({ index }) => index).join();
	if (is(control, "details")) return String(control.open);
	return is(control, "input", "textarea") ? control.value : control.innerText;
}
function edit(element, inputType, text = "") {
	if (!isField(element) || element.matches("select, [readonly]")) return;
	const init = {
		inputType,
		data: text || null
	};
	if (!fire(element, "beforeinput", init)) return;
	const isForward = inputType === "deleteContentForward";
	if (!is(element, "input", "textarea")) {
		element.ownerDocument.execCommand(text ? "insertText" : isForward ? "forwardDelete" : "delete", false, text);
		return;
	}
	const { value, maxLength } = element;
	let before = value.slice(0, element.selectionStart ?? void 0);
	let after = value.slice(element.selectionEnd ?? 1e400);
	if (!text && before + after === value) {
		if (isForward) after = after.replace(/^./su, "");
		else before = before.replace(/.$/su, "");
	}
	const next = before + text + after;
	if (text ? maxLength >= 0 && next.length > maxLength : next === value) return;
	write(element, next);
	if (hasCaret(element)) element.setSelectionRange(next.length - after.length, next.length - after.length);
	fire(element, "input", init);
}
function setValue(element, value) {
	const text = typeof value === "string" ? value : JSON.stringify(value);
	if (is(element, "details")) element.open = booleanFor(element, value);
	else if (checkedOf(element) !== void 0) toggle(element, booleanFor(element, value));
	else if (is(element, "select")) choose(element, optionsFor(element, Array.isArray(value) ? value.map(String) : [text]));
	else if (is(element, "input", "textarea") && isField(element)) replaceText(element, text);
	else failOn(element, "has no value. Aim at a field, a checkbox, a switch or a slider.");
}
function booleanFor(element, value) {
	if (!/^(true|false)$/.test(String(value))) failOn(element, "takes true or false.", "invalid_argument");
	return String(value) === "true";
}
function choose(select, options) {
	select.selectedIndex = -1;
	for (const option of options) option.selected = true;
	announceWholeEdit(select);
}
function optionsFor(select, wanted) {
	const options = Array.from(select.options).filter((option) => !option.matches(":disabled"));
	const advice = `Use one of: ${options.slice(0, MAX_LISTED).map(({ label }) => quote(label)).join(", ")}${options.length > MAX_LISTED ? " and more" : ""}.`;
	return wanted.map((text) => {
		return options.find(({ label }) => label === text) ?? options.find(({ value }) => value === text) ?? failOn(select, `has no option ${quote(text)}. ${advice}`, "invalid_argument");
	});
}
function replaceText(field, text) {
	const earlier = field.value;
	write(field, text);
	if (text.trim() !== "" && field.value === "") {
		write(field, earlier);
		failOn(field, `is a ${field.type} field, and does not take ${isSecret(field) ? "that" : quote(text)}.`, "invalid_argument");
	}
	announceWholeEdit(field);
}
function announceWholeEdit(control) {
	fire(control, "input", { inputType: "insertReplacementText" });
	fire(control, "change");
}
function write(field, value) {
	Reflect.set(Object.getPrototypeOf(field), "value", value, field);
}
function toggle(element, isOn) {
	if (isCheckable(element) && element.type === "radio" && !isOn) element.checked = false;
	else if (checkedOf(element) !== isOn) element.click();
}
// src/ui/stage.ts
const UNSUPPORTED = [
	"theme",
	"panelSettings",
	"themeSheet",
	"stylesheets",
	"timeMs",
	"pseudo",
	"items",
	"append"
];
function effectOf({ stage, viewports }) {
	return namesGiven({
		...stage,
		viewports
	}).some((name) => !/^(target|background|catalog)$/.test(name)) ? "act" : "look";
}
function applyStage(stage, viewports, undo) {
	const { state = [], textScale } = stage;
	const advice = "Leave out width, widths, height and fullHeight, or resize its window.";
	if (viewports.some(({ width, height, fullHeight }) => width !== innerWidth || height !== innerHeight || fullHeight)) fail("unsupported", `A page cannot resize itself from ${innerWidth} by ${innerHeight}. ${advice}`);
	const refused = [stage, ...state].flatMap(namesGiven).find((name) => UNSUPPORTED.includes(name));
	if (refused) fail("unsupported", `A page cannot be shown with \`${refused}\`. Leave it out.`);
	const counts = state.map((change) => select(change.selector).map((element) => apply(element, change, undo)).length);
	if (textScale !== void 0) for (const text of Array.from(descendants()).flatMap(ownTextNodes)) setData(text, lengthened(text.data, textScale), undo);
	undo.finishTransitions();
	return counts;
}
function namesGiven(fields) {
	return Object.entries(fields).flatMap(([name, value]) => [value].flat()[0] === void 0 ? [] : name);
}
function apply(element, change, undo) {
	const { text, display, visible, enabled, addClasses = [], removeClasses = [], style = [], selectedIndex } = change;
	for (const name of [
		"disabled",
		"hidden",
		"class"
	]) keepAttribute(element, name, undo);
	for (const name of [...removeClasses, ...addClasses]) {
		const has = () => element.classList.contains(name);
		undo.set(has, (isOn) => element.classList.toggle(name, isOn), addClasses.includes(name));
	}
	if (enabled !== void 0) element.toggleAttribute("disabled", !enabled);
	if (display) element.removeAttribute("hidden");
	if (display === false || display && styleOf(element).display === "none") forceStyle(element, "display", display ? "revert" : "none", undo);
	if (visible !== void 0) forceStyle(element, "visibility", visible ? "visible" : "hidden", undo);
	for (const { name = "", value = "" } of style) forceStyle(element, name, value, undo);
	if (text !== void 0 && !is(element, "input", "textarea")) setText(element, text, undo);
	const chosen = is(element, "select") && selectedIndex !== void 0 ? element.options[selectedIndex]?.label ?? "" : void 0;
	const value = change.value ?? chosen ?? (is(element, "input", "textarea") ? text : void 0);
	if (value === void 0) return;
	undo.keep(() => checkedOf(element) ?? contentOf(element), restorerOf(element));
	setValue(element, value);
}
function restorerOf(element) {
	if (is(element, "select")) return choose.bind(null, element, Array.from(element.selectedOptions));
	const radio = is(element, "input") && element.type === "radio" && radioGroupOf(element).find(({ checked }) => checked);
	return (earlier) => radio ? setValue(radio, true) : setValue(element, earlier);
}
function setText(element, text, undo) {
	const words = lineNodes(element);
	const holder = ownTextNodes(element)[0] ?? words[0] ?? new Text();
	for (const child of childrenOf(element)) {
		const inner = lineNodes(child).filter((node) => words.includes(node));
		if (inner.length > 0 && !inner.includes(holder)) forceStyle(child, "display", "none", undo);
	}
	const shown = () => holder.isConnected && holder.data;
	if (!holder.parentNode) undo.set(shown, (data) => data === false ? holder.remove() : element.append(holder), "");
	for (const node of /* @__PURE__ */ new Set([holder, ...words])) setData(node, node === holder ? text : "", undo);
}
function keepAttribute(element, name, undo) {
	const write = (value) => value === null ? element.removeAttribute(name) : element.setAttribute(name, value);
	undo.keep(() => element.getAttribute(name), write);
}
function forceStyle(element, name, value, undo) {
	const inline = element.style;
	const all = () => element.getAttribute("style");
	undo.keep(all, (earlier) => earlier === null ? element.removeAttribute("style") : inline.cssText = earlier);
	const earlier = [inline.getPropertyValue(name), inline.getPropertyPriority(name)];
	const one = () => inline.getPropertyValue(name) + inline.getPropertyPriority(name);
	undo.keep(one, () => inline.setProperty(name, ...earlier));
	inline.setProperty(name, value, "important");
}
function setData(node, data, undo) {
	const read = () => node.data;
	undo.set(read, (value) => node.data = value, data);
}
function lengthened(text, scale) {
	if (!/\p{L}/u.test(text)) return text;
	return text.replace(/\S(.*\S)?/s, (words) => {
		return Array.from(`${words} `.repeat(Math.ceil(scale) + 1)).slice(0, Math.ceil(Array.from(words).length * Math.max(scale, 1))).join("");
	});
}
// src/ui/undo.ts
var Undo = class {
	#steps = [];
	keep(read, write) {
		const earlier = read();
		this.#steps.push({
			read,
			restore: () => read() !== earlier && write(earlier)
		});
	}
	set(read, write, value) {
		this.keep(read, write);
		write(value);
	}
	spareLaterChanges() {
		for (const step of this.#steps) {
			const staged = step.read();
			step.isIntact = () => step.read() === staged;
		}
	}
	run() {
		for (const { restore } of this.#steps.filter(({ isIntact }) => isIntact?.() ?? true).reverse()) restore();
		this.finishTransitions();
	}
	finishTransitions() {
		if (this.#steps.length > 0) {
			for (const each of runningAnimations()) if ("transitionProperty" in each) each.finish();
		}
	}
};
// src/ui/view.ts
let queue$1 = Promise.resolve();
let staged;
function view(request, page, call) {
	const shown = queue$1.then(() => {
		call.signal.throwIfAborted();
		const undo = new Undo();
		const showing = show(request, page, call, undo).finally(() => undo.run());
		if (effectOf(request) === "act") staged = showing.catch(() => void 0).then(() => staged = void 0);
		return showing;
	});
	queue$1 = shown.catch(() => void 0);
	return shown;
}
async function betweenViews(work) {
	while (staged) await staged;
	return work();
}
async function show(request, page, call, undo) {
	const { stage, viewports, selector, want } = request;
	const stateMatches = applyStage(stage, viewports, undo);
	if (stage.state?.length) await settle();
	const matched = selector ? select(selector) : [];
	const isCaptured = want.pixels && (!selector || matched.length === 1);
	if (isCaptured && matched[0]) (call.mayAct ? reveal : requireInSight)(matched[0], undo);
	const rules = want.rules ? new RuleIndex() : void 0;
	const frame = buildFrame(page, {
		...want,
		matched,
		rules
	});
	const picture = isCaptured ? await unlessAborted(takePicture(page.capture, matched[0], call), call.signal) : {};
	const diagnostics = Array.from(rules?.unreadable ?? [], (sheet) => {
		return {
			severity: "info",
			kind: "not-modelled",
			message: `The rules of ${sheet} are left out: a page cannot read a sheet from another origin.`
		};
	});
	const message = "The page's `capture` function gives one element only, so the rest of the picture is blank.";
	if (picture.pictured && (picture.pictured.width < innerWidth || picture.pictured.height < innerHeight)) diagnostics.push({
		severity: "warning",
		kind: "not-modelled",
		message
	});
	return {
		frames: [{
			...frame,
			...picture
		}],
		stateMatches,
		diagnostics
	};
}
function requireInSight(element) {
	const windows = lineage(element).flatMap((each) => each !== element && isScroller(each) ? nodeBounds(each) : []);
	if (!isEmpty(boundsOf(element)) && isEmpty(windows.reduce(intersection, boundsOf(element)))) failOn(element, "is scrolled out of sight, and only a caller who may act can scroll to it. ui_inspect still lists it.");
}
function reveal(element, undo) {
	for (const scroller of new Set(lineage(element).flatMap((each) => [each, each.ownerDocument.documentElement]))) {
		const { scrollLeft: left, scrollTop: top } = scroller;
		const place = () => `${scroller.scrollLeft} ${scroller.scrollTop}`;
		undo.keep(place, () => scroller.scrollTo({
			left,
			top,
			behavior: "instant"
		}));
	}
	scrollIntoView(element);
}
// src/ui/snapshot.ts
const RECHECK_MS = 500;
const SHARE = {
	resting: .01,
	busy: .25
};
const latest = {
	text: "",
	count: 0
};
function snapshot({ styles, logsAfter }, page) {
	return betweenViews(() => {
		const frame = buildFrame(page, {
			styles,
			isForSteps: true
		});
		const text = JSON.stringify(frame);
		if (text !== latest.text) Object.assign(latest, {
			text,
			count: latest.count + 1
		});
		noteSnapshot(frame.nodes);
		const { lines, logCursor } = page.logs.read({
			after: logsAfter ?? 1e400,
			level: "info"
		});
		const logs = lines.slice(-100).map(({ level, message }) => ({
			level,
			message
		}));
		return {
			version: LOAD_TAG + String(latest.count),
			frame,
			logs,
			logCursor
		};
	});
}
function closedSnapshot({ logs }) {
	return {
		version: "",
		closed: true,
		logCursor: logs.cursor
	};
}
async function watch(request, page, { signal }) {
	const { seen, withinMs } = request;
	if (seen !== void 0 && !seen.startsWith(LOAD_TAG)) return closedSnapshot(page);
	const deadline = performance.now() + withinMs;
	for (;;) {
		const began = performance.now();
		const now = await snapshot(request, page);
		const [costMs, leftMs] = [performance.now() - began, deadline - performance.now()];
		if (now.version !== seen) return now;
		if (leftMs <= 0) return {
			...now,
			frame: void 0
		};
		await nextChange(Math.min(leftMs, Math.max(RECHECK_MS, costMs / SHARE.resting)), signal);
		const earlyMs = Math.min(deadline, began + costMs / SHARE.busy) - performance.now();
		if (earlyMs > 0 && !document.hidden) await delay(earlyMs, signal);
	}
}
// src/ui/hold.ts
let held;
async function hold(request, page, { signal }) {
	const id = randomTag(16);
	const undo = new Undo();
	try {
		const stateMatches = await betweenViews(() => {
			if (held) fail("overloaded", "Another call's steps are showing the page with a `state`. Wait for them to end.");
			held = {
				id,
				leaseMs: request.leaseMs,
				undo
			};
			return applyStage(request.stage, request.viewport ? [request.viewport] : [], undo);
		});
		await settle();
		signal.throwIfAborted();
		undo.spareLaterChanges();
		renew(id);
		return {
			id,
			stateMatches,
			snapshot: await snapshot(request, page)
		};
	} catch (error) {
		await release({ id });
		throw error;
	}
}
function renew(id) {
	if (held?.id !== id) fail("stale_target", "The page has let go of that `state`, or has been loaded again.");
	clearTimeout(held.timer);
	held.timer = setTimeout(() => void release({ id }), held.leaseMs);
}
async function release({ id }) {
	await betweenViews(() => {
		const undo = held?.id === id ? held.undo : void 0;
		if (undo) held = void 0;
		undo?.run();
	});
	return {};
}
// src/input/aim.ts
const CONTROLS = "button, a[href], input, select, textarea, summary, label, [role=button], [role=link], [role=tab], [role=menuitem], [role=option], [role=checkbox], [role=radio], [role=switch]";
function controlOf(element) {
	return lineage(element).filter((each) => each.ownerDocument === element.ownerDocument).find((each) => each.matches(CONTROLS)) ?? element;
}
function standInFor(element) {
	if (!isCheckable(element) || isVisible(element) && probe(element).isReached) return element;
	return Array.from(element.labels ?? []).find((label) => isVisible(label) && !isEmpty(boundsOf(label))) ?? element;
}
function requireVisible(element) {
	if (isVisible(element)) return;
	const cause = lineage(element).findLast((each) => !isVisible(each)) ?? element;
	notReady(element, `is hidden${cause === element ? "" : `, because ${mention(cause)} is`}. Open what shows it first.`);
}
function requireEnabled(element) {
	const control = controlOf(element);
	const cause = disabledBy(is(control, "label") ? control.control ?? element : element);
	if (cause) notReady(element, `is disabled${cause === element ? "" : ` by ${mention(cause)}`}. Do what enables it first.`);
}
function aim(wanted) {
	const element = standInFor(wanted);
	requireVisible(element);
	const first = probe(element);
	if (!first.isReached) scrollIntoView(element);
	const { point, hit, isReached } = first.isReached ? first : probe(element);
	if (isReached) return point;
	if (!hit) notReady(element, "has no size, or is off the screen where no scrolling reaches it.");
	if (lineage(element).includes(hit)) notReady(element, "takes no pointer: it is clipped, or has pointer-events: none.");
	return notReady(element, `is covered at (${point.x}, ${point.y}) by ${mention(hit)}. Close or move that first.`, "covered");
}
function hitTest(point, page = document) {
	const { x, y } = localPoint(page.documentElement, point);
	let hit = page.elementsFromPoint(x, y).find((each) => each.localName !== ACCESS_BUTTON);
	const inside = (host) => host?.shadowRoot?.elementsFromPoint(x, y).find((each) => each !== host && lineage(each).includes(host));
	for (let inner = inside(hit); inner; inner = inside(hit)) hit = inner;
	return is(hit, "iframe") && hit.contentDocument?.firstElementChild ? hitTest(point, hit.contentDocument) ?? hit : hit;
}
function probe(element) {
	const line = Array.from(element.getClientRects()).find((rect) => !isEmpty(rect));
	const seen = intersection(line ? onPage(element, line) : boundsOf(element), viewport());
	const hit = isEmpty(seen) ? void 0 : hitTest(centre(seen));
	return {
		point: centre(seen),
		hit,
		isReached: hit !== void 0 && reaches(hit, element)
	};
}
function reaches(hit, element) {
	const control = controlOf(element);
	return lineage(hit).some((each) => each === control || is(each, "label") && each.control === control) || hit === lineage(element).find((each) => styleOf(each).display !== "contents");
}
// src/input/focus.ts
function isFocusable(element) {
	const takesFocus = element.tabIndex >= 0 || element.matches(`[tabindex], [contenteditable]:not([contenteditable=false])`);
	const isInert = element.matches("iframe, a:not([href], [tabindex])");
	return takesFocus && !isInert && isVisible(element) && !disabledBy(element);
}
function moveFocus(element) {
	const next = lineage(element).find(isFocusable);
	if (next) next.focus({ preventScroll: true });
	else focusedElement().blur();
}
function tabStopsAfter(from) {
	const modal = lineage(from).find((each) => each.matches("dialog:modal"));
	const tabIndex = (element) => Number(element.getAttribute("tabindex"));
	const rank = (element) => tabIndex(element) > 0 ? tabIndex(element) : Number.MAX_SAFE_INTEGER;
	const order = Array.from(descendants(modal && [modal])).filter((each) => each === from || isFocusable(each) && tabIndex(each) >= 0).sort((a, b) => rank(a) - rank(b));
	const at = order.indexOf(from);
	return [...order.slice(at + 1), ...order.slice(0, Math.max(at, 0))];
}
function stopTowards(from, way) {
	if (is(from, "body", "html", "dialog")) return tabStopsAfter(from)[0];
	const box = boundsOf(from);
	const origin = centre(box);
	const edge = (way.x ? box.width : box.height) / 2;
	return tabStopsAfter(from).flatMap((stop) => {
		const { x, y } = centre(boundsOf(stop));
		const [dx, dy] = [x - origin.x, y - origin.y];
		const ahead = dx * way.x + dy * way.y;
		const aside = Math.abs(way.x ? dy : dx);
		return ahead > edge ? [{
			stop,
			cost: ahead + 2 * aside
		}] : [];
	}).sort((a, b) => a.cost - b.cost)[0]?.stop;
}
// src/input/key-actions.ts
const DISMISSIBLE = "dialog:modal, [popover]:not([popover=manual]):popover-open";
function actOnKey(target, key, shift) {
	if (key === "Tab") tab(target, shift);
	else if (key === "Escape") dismiss();
	else if (key === "Enter") enter(target);
	else if (key === "Backspace") edit(target, "deleteContentBackward");
	else if (key === "Delete") edit(target, "deleteContentForward");
	else if (key === " " && !isField(target) && is(target, "button", "summary", "input")) target.click();
	else if (/^.$/su.test(key)) edit(target, "insertText", key);
	else if (/^(Arrow|Page|Home|End)/.test(key)) move(target, key);
}
function selectAll(element) {
	const leaf = (node, side) => {
		const next = node[side];
		return next && (isText(next) || isElement(next) && isEditable(next) && next.firstChild) ? leaf(next, side) : node;
	};
	if (hasCaret(element)) element.select();
	if (!isEditable(element)) return;
	const [first, last] = [leaf(element, "firstChild"), leaf(element, "lastChild")];
	const end = isText(last) ? last.length : last.childNodes.length;
	element.ownerDocument.getSelection()?.setBaseAndExtent(first, 0, last, end);
}
function tab(from, isBackwards) {
	tabStopsAfter(from).at(isBackwards ? -1 : 0)?.focus();
}
function enter(target) {
	if (is(target, "textarea") || isEditable(target)) edit(target, "insertLineBreak", "\n");
	else if (is(target, "input") && (isField(target) || isCheckable(target))) submit(target.form);
	else if (target.matches("button, a[href], summary, input")) target.click();
}
function submit(form) {
	const submitter = Array.from(form?.elements ?? []).find((each) => is(each, "button", "input") && each.type === "submit");
	if (submitter) submitter.click();
	else form?.requestSubmit();
}
function dismiss() {
	const top = Array.from(descendants()).findLast((each) => each.matches(DISMISSIBLE));
	if (!is(top, "dialog")) top?.hidePopover();
	else if (fire(top, "cancel")) top.close();
}
function move(target, key) {
	const step = /Down|Right|End/.test(key) ? 1 : -1;
	const isArrow = key.startsWith("Arrow");
	const isAcross = /Left|Right/.test(key);
	const input = isArrow && is(target, "input") ? target : void 0;
	if (hasCaret(target)) moveCaret(target, step, isAcross);
	else if (isArrow && is(target, "select")) {
		const next = target.options[target.selectedIndex + step];
		if (next && !next.disabled) choose(target, [next]);
	} else if (input?.type === "radio") {
		const group = radioGroupOf(input).filter(({ disabled }) => !disabled);
		const next = group.at((group.indexOf(input) + step) % group.length);
		next?.focus();
		next?.click();
	} else if (input?.type === "range" || input?.type === "number" && !isAcross) {
		const by = (isAcross ? step : -step) * (Number(input.step) || 1);
		setValue(input, Number((Number(input.value) + by).toPrecision(12)));
	} else if (!isField(target)) {
		const distance = step * (isArrow ? 40 : key.startsWith("Page") ? innerHeight * .875 : 1e7);
		scrollNearest(target, isAcross ? distance : 0, isAcross ? 0 : distance);
	}
}
function moveCaret(field, step, isByOne) {
	const [start, end] = [field.selectionStart ?? 0, field.selectionEnd ?? 0];
	const beside = start === end ? Math.max(0, start + step) : step > 0 ? end : start;
	const to = isByOne ? beside : step > 0 ? field.value.length : 0;
	field.setSelectionRange(to, to);
}
// src/input/keyboard.ts
const NAMED = {
	Enter: 13,
	Escape: 27,
	Tab: 9,
	Backspace: 8,
	Delete: 46,
	Insert: 45,
	Home: 36,
	End: 35,
	ArrowUp: 38,
	ArrowDown: 40,
	ArrowLeft: 37,
	ArrowRight: 39,
	PageUp: 33,
	PageDown: 34,
	Space: 32,
	...Object.fromEntries(Array.from({ length: 12 }, (_, at) => [`F${at + 1}`, 112 + at]))
};
const ARROWS = {
	up: {
		key: "ArrowUp",
		x: 0,
		y: -1
	},
	down: {
		key: "ArrowDown",
		x: 0,
		y: 1
	},
	left: {
		key: "ArrowLeft",
		x: -1,
		y: 0
	},
	right: {
		key: "ArrowRight",
		x: 1,
		y: 0
	}
};
function keyFor(given) {
	if (/^\P{Cc}$/u.test(given)) return given;
	const names = Object.keys(NAMED);
	const name = names.find((each) => each.toLowerCase() === given.toLowerCase());
	if (!name) fail("invalid_argument", `${quote(given)} is not a key. Use one character, or one of ${names.join(", ")}.`);
	return name === "Space" ? " " : name;
}
function holdKey(key, modifiers = [], defaultAction = actOnKey) {
	const name = key === " " ? "Space" : key;
	const plain = /^[a-z\d]$/i.test(key) ? key.toUpperCase() : "";
	const code = name in NAMED ? name : plain && (/\d/.test(plain) ? "Digit" : "Key") + plain;
	const held = (modifier) => modifiers.includes(modifier);
	const flags = {
		shiftKey: held("shift"),
		ctrlKey: held("control"),
		altKey: held("alt"),
		metaKey: held("meta")
	};
	const send = (type, charCode = 0) => {
		const keyCode = charCode || (NAMED[name] ?? plain.codePointAt(0));
		return fire(focusedElement(), type, {
			key,
			code,
			keyCode,
			charCode,
			...flags
		});
	};
	const isShortcut = flags.ctrlKey || flags.metaKey;
	const typed = key === "Enter" ? NAMED.Enter : key in NAMED ? void 0 : key.codePointAt(0);
	if (send("keydown") && (isShortcut || typed === void 0 || send("keypress", typed))) {
		if (!isShortcut) defaultAction(focusedElement(), key, flags.shiftKey);
		else if (plain === "A") selectAll(focusedElement());
	}
	return () => void send("keyup");
}
function navigate(direction) {
	const from = focusedElement();
	if (direction === "submit" || direction === "cancel") {
		holdKey(direction === "cancel" ? "Escape" : isCheckable(from) ? " " : "Enter")();
		return;
	}
	const way = ARROWS[direction];
	let isAtEdge = false;
	const moveOn = (focused) => {
		const next = focused === from ? stopTowards(from, way) : focused;
		isAtEdge = !next;
		next?.focus();
	};
	holdKey(way.key, [], way.x && from.matches("input[type=range]") ? actOnKey : moveOn)();
	if (isAtEdge) failOn(from, `has nothing further ${direction} that takes the focus. Go another way.`);
}
// src/input/pointer-capture.ts
let current;
function grantCapture({ Element: { prototype } }) {
	current?.end();
	const own = {};
	const end = () => {
		if (current !== capture) return;
		current = void 0;
		Object.defineProperties(prototype, own);
	};
	const capture = { end };
	const scripted = {
		setPointerCapture: (element) => void (capture.holder = element),
		hasPointerCapture: (element) => capture.holder === element,
		releasePointerCapture: (element) => capture.holder === element && delete capture.holder
	};
	for (const [name, answer] of Object.entries(scripted)) {
		const original = Reflect.get(prototype, name);
		own[name] = { value: original };
		Reflect.set(prototype, name, function(id) {
			return id === 1 ? answer(this) : original.call(this, id);
		});
	}
	return current = capture;
}
// src/input/pointer.ts
let hovered = [];
function elementAt(point) {
	const extent = `runs from (0, 0) at the top left to (${innerWidth}, ${innerHeight})`;
	const hit = hitTest(point) ?? fail("invalid_argument", `(${point.x}, ${point.y}) is outside the viewport, which ${extent}.`);
	if (isOpaqueFrame(hit)) failOn(hit, "is a frame from another origin. Let its own page call connect().", "unsupported");
	return hit;
}
function hover(point, target = elementAt(point), init = {}) {
	const tell = (element, name, more) => {
		fireAt(element, `pointer${name}`, point, {
			...init,
			...more,
			button: -1
		});
		fireAt(element, `mouse${name}`, point, {
			...init,
			...more
		});
	};
	const left = hovered;
	const entered = lineage(target);
	hovered = entered;
	if (left[0] !== target) {
		if (left[0]) tell(left[0], "out", { relatedTarget: target });
		for (const each of left) if (!entered.includes(each)) tell(each, "leave");
		tell(target, "over", { relatedTarget: left[0] });
		for (const each of entered.toReversed()) if (!left.includes(each)) tell(each, "enter");
	}
	tell(target, "move");
}
// src/input/press.ts
const CLICK_SLOP = 5;
const LONG_PRESS_MS = 500;
const MOVE_INTERVAL_MS = 16;
const MIN_MOVES = 5;
const DOWN = {
	buttons: 1,
	pressure: .5
};
var Press = class {
	isTaken = false;
	#target;
	#type;
	#start;
	#capture;
	#captor;
	#point;
	#isClick = true;
	#mayScroll = true;
	#drag;
	constructor(point, type = "mouse") {
		if (type === "mouse") hover(point);
		this.#target = elementAt(point);
		this.#type = type;
		this.#start = this.#point = point;
		this.#capture = grantCapture(windowOf(this.#target));
		if (type === "touch") this.#capture.holder = this.#target;
		const wantsMouseEvents = this.#fire(this.#target, "pointerdown", DOWN);
		if (type === "touch") this.#isClick = this.#touch("touchstart");
		else if (wantsMouseEvents) this.#mouseDown();
	}
	async stroke(dx, dy, durationMs, signal) {
		const began = performance.now();
		const rests = dx === 0 && dy === 0;
		try {
			if (rests && durationMs > 0) await delay(durationMs, signal);
			for (let moves = 1, share = 0; !rests && share < 1; moves++) {
				await delay(MOVE_INTERVAL_MS, signal);
				share = Math.min(1, (performance.now() - began) / durationMs, moves / MIN_MOVES);
				this.#move({
					x: this.#start.x + dx * share,
					y: this.#start.y + dy * share
				});
			}
			if (this.#type === "touch" && rests && durationMs >= LONG_PRESS_MS) {
				this.#isClick = false;
				this.#fire(this.#pressed, "contextmenu");
			}
		} finally {
			this.release();
		}
		if (this.#type === "touch" && this.#mayScroll && !rests) pan(this.#target, -dx, -dy);
	}
	release() {
		try {
			if (this.#drag) this.#drop(this.#drag.source);
			else this.#lift();
		} finally {
			this.#capture.end();
		}
	}
	#move(to) {
		const movement = {
			...DOWN,
			movementX: to.x - this.#point.x,
			movementY: to.y - this.#point.y
		};
		this.#point = to;
		if (this.#isClick && distance(to, this.#start) > CLICK_SLOP) {
			this.#isClick = false;
			const source = lineage(this.#target).find((each) => each.getAttribute("draggable") === "true");
			this.#drag = source && this.#type === "mouse" ? {
				source,
				dataTransfer: new DataTransfer()
			} : void 0;
			if (this.#drag && !this.#fire(this.#drag.source, "dragstart")) this.#drag = void 0;
		}
		if (this.#drag) {
			this.#fire(this.#under, "dragenter");
			this.#drag.isAccepted = !this.#fire(this.#under, "dragover");
		} else if (this.#type === "mouse") hover(to, this.#receiver(), movement);
		else {
			this.#fire(this.#receiver(), "pointermove", {
				...movement,
				button: -1
			});
			this.#touch("touchmove");
		}
	}
	#drop(source) {
		this.isTaken = this.#drag?.isAccepted === true;
		if (this.isTaken) this.#fire(this.#under, "drop");
		this.#fire(source, "dragend");
	}
	#lift() {
		this.#fire(this.#receiver(), "pointerup");
		delete this.#capture.holder;
		this.#receiver();
		if (this.#type === "touch" && !this.#touch("touchend")) this.#isClick = false;
		if (this.#type === "touch" && this.#isClick) this.#mouseDown();
		if (this.#type === "mouse" || this.#isClick) this.#fire(this.#under, "mouseup", { detail: 1 });
		if (is(this.#target, "input") && this.#target.matches("[type=range]:enabled")) slide(this.#target, this.#point);
		if (this.#isClick && !this.#pressed.closest(":disabled:not(fieldset)")) this.#fire(this.#pressed, "click", { detail: 1 });
	}
	#receiver() {
		const earlier = this.#captor;
		const captor = this.#capture.holder?.isConnected ? this.#capture.holder : void 0;
		this.#captor = captor;
		if (earlier && earlier !== captor) this.#fire(earlier, "lostpointercapture");
		if (captor && earlier !== captor) this.#fire(captor, "gotpointercapture", DOWN);
		this.isTaken ||= captor !== void 0;
		return captor ?? this.#under;
	}
	get #pressed() {
		return this.#target.isConnected ? this.#target : this.#under;
	}
	get #under() {
		return hitTest(this.#point) ?? this.#target;
	}
	#fire(target, type, init) {
		const common = {
			pointerType: this.#type,
			dataTransfer: this.#drag?.dataTransfer
		};
		return fireAt(target, type, this.#point, {
			...common,
			...init
		});
	}
	#mouseDown() {
		if (this.#fire(this.#pressed, "mousedown", {
			buttons: 1,
			detail: 1
		})) moveFocus(this.#pressed);
	}
	#touch(type) {
		const isAllowed = fireTouch(this.#target, type, this.#point);
		this.#mayScroll &&= isAllowed;
		return isAllowed;
	}
};
function slide(slider, to) {
	const { x, width } = boundsOf(slider);
	const [min, max] = [Number(slider.min || 0), Number(slider.max || 100)];
	setValue(slider, min + (max - min) * Math.min(1, Math.max(0, (to.x - x) / width)));
}
function pan(touched, dx, dy) {
	const actions = lineage(touched).map((each) => styleOf(each).touchAction);
	const allow = (axis) => actions.every((each) => /auto|manipulation/.test(each) || axis.test(each));
	scrollNearest(touched, allow(/pan-(x|left|right)/) ? dx : 0, allow(/pan-(y|up|down)/) ? dy : 0);
}
// src/input/entry.ts
const MAX_TYPED_LENGTH = 16e3;
const MAX_SLIDER_KEYS = 1e3;
const PATIENT_KEYS = 200;
async function typeInto(field, text, clear, course) {
	if (text.length > MAX_TYPED_LENGTH) fail("invalid_argument", `\`text\` may have ${MAX_TYPED_LENGTH} characters at most. Type it in parts.`);
	if (!isField(field)) failOn(field, "is not a text field. find_objects lists those with `component: \"input\"`.");
	requireWritable(field);
	const point = aim(field);
	const takesKeys = hasCaret(field) || isEditable(field);
	course.setPartial(takesKeys);
	if (takesKeys) new Press(point).release();
	moveFocus(field);
	if (!takesKeys) return assign(field, clear || !is(field, "input") ? text : field.value + text);
	await (hasCaret(field) ? nextTask() : settle());
	const before = contentOf(field);
	const characters = Array.from(text.replace(/\r\n?/g, "\n"));
	if (characters.length === 0) course.setPartial(false);
	await (hasCaret(field) ? prepareField(field, clear) : prepareEditor(field, clear));
	const start = text ? contentOf(field) : before;
	let hasChanged = !text && !(clear && before.trim());
	for (const [at, character] of characters.entries()) {
		course.signal.throwIfAborted();
		if (at === characters.length - 1) course.setPartial(false);
		if (!/\p{Cc}/u.test(character)) holdKey(character)();
		else if (!is(field, "input")) edit(focusedElement(), "insertText", character);
		await (at < PATIENT_KEYS || isEditable(field) ? nextTask() : void 0);
		hasChanged ||= contentOf(field) !== start || !field.isConnected;
	}
	if (!hasChanged && await staysSo(() => contentOf(field) === start)) failOn(field, `got the keys, but they changed nothing: it ${hasCaret(field) && field.maxLength === start.length ? `is full at ${start.length} characters` : "refuses them"}. Check what it accepts.`);
	if (hasCaret(field)) fire(field, "change");
}
async function enterValue(element, value, course) {
	const control = fieldOf(element);
	requireVisible(standInFor(element));
	requireWritable(control);
	if (sliderValue(control) !== void 0) await slideTo(control, parseFloat(String(value)), course);
	else if (checkedOf(control) !== void 0) await switchTo(control, booleanFor(control, value));
	else if (isEditable(control)) await typeInto(control, String(value), true, course);
	else await assign(control, value);
}
function requireWritable(control) {
	if (control.matches("[readonly], [aria-readonly=true]")) notReady(control, "is read-only.");
	requireEnabled(control);
}
async function staysSo(holds) {
	if (holds()) await settle();
	return holds();
}
async function prepareField(field, clear) {
	field.setSelectionRange(clear ? 0 : field.value.length, field.value.length);
	if (clear) edit(field, "deleteContentBackward");
	if (clear) await nextTask();
}
async function prepareEditor(editor, clear) {
	selectAll(editor);
	if (!clear) editor.ownerDocument.getSelection()?.collapseToEnd();
	editor.ownerDocument.dispatchEvent(new Event("selectionchange"));
	await settle();
	if (clear) await settleAfter(() => holdKey("Backspace")(), true);
}
async function assign(control, value) {
	const before = contentOf(control);
	const listening = new AbortController();
	let taken = before;
	const note = () => void (taken = contentOf(control));
	windowOf(control).addEventListener("input", note, {
		capture: true,
		signal: listening.signal
	});
	try {
		setValue(control, value);
	} finally {
		listening.abort();
	}
	await nextTask();
	const resets = is(control, "select") && control.value === "";
	if (taken !== before && !resets && await staysSo(() => contentOf(control) === before)) failOn(control, "was given the value, but the page put the old one back. Check what it accepts.");
}
async function switchTo(control, isOn) {
	if (checkedOf(control) === isOn) return;
	await settleAfter(() => isCheckable(control) ? setValue(control, isOn) : new Press(aim(control)).release());
	if (await staysSo(() => control.isConnected && checkedOf(control) !== isOn)) failOn(control, `was clicked, but is still ${isOn ? "off" : "on"}. See whether the page asks for something first.`);
}
async function slideTo(slider, wanted, course) {
	if (!Number.isFinite(wanted)) failOn(slider, "takes a number.", "invalid_argument");
	const gap = () => wanted - (sliderValue(slider) ?? wanted);
	const stepsOn = async (before) => {
		course.signal.throwIfAborted();
		course.setPartial(true);
		holdKey(before > 0 ? "ArrowUp" : "ArrowDown")();
		await nextTask();
		course.setPartial(gap() !== 0);
		return !await staysSo(() => gap() === before);
	};
	moveFocus(slider);
	for (let keys = 0, before = gap(); before !== 0; keys++, before = gap()) {
		if (keys === MAX_SLIDER_KEYS || !await stepsOn(before)) failOn(slider, `goes by arrow keys to ${wanted - before} and no further. Check its range, or drag it.`);
		if (gap() * before >= 0) continue;
		if (Math.abs(gap()) > Math.abs(before)) await stepsOn(gap());
		return;
	}
}
// src/input/deliver.ts
const DRAG_MS = 100;
async function deliver(input, element, note, course) {
	const { signal } = course;
	switch (input.action) {
		case "click": {
			requireEnabled(element);
			const at = aim(element);
			note(controlOf(element), at);
			new Press(at).release();
			break;
		}
		case "gesture": {
			const at = input.at ?? aim(element);
			note(elementAt(at), at);
			return new Press(at, input.mouse ? "mouse" : "touch").stroke(input.dx, input.dy, input.durationMs, signal);
		}
		case "hover":
			hover(aim(element));
			break;
		case "type":
			note(fieldOf(element));
			return typeInto(fieldOf(element), input.text, input.clear, course);
		case "setValue": return enterValue(element, input.value, course);
		case "key": {
			const key = keyFor(input.key);
			if (input.ref) focus(element);
			note(focusedElement());
			const release = holdKey(key, input.modifiers);
			return (input.holdMs ? delay(input.holdMs, signal) : Promise.resolve()).finally(release);
		}
		case "navigate":
			navigate(input.direction);
			break;
		case "scroll":
			requireVisible(element);
			if (fireAt(element, "wheel", centre(boundsOf(element)), {
				deltaX: input.dx,
				deltaY: input.dy
			})) scrollNearest(element, input.dx, input.dy);
			break;
		case "drag": return drag(element, input.to ? elementOf(input.to) : void 0, input.dx, input.dy, signal);
		default: fail("unsupported", "This page's SDK does not know that input. Load it from the hub again.");
	}
}
function focus(element) {
	requireVisible(element);
	requireEnabled(element);
	moveFocus(fieldOf(element));
}
async function drag(element, goal, dx, dy, signal) {
	if (goal) requireVisible(goal);
	requireEnabled(element);
	const from = aim(element);
	const to = goal ? centre(boundsOf(goal)) : from;
	const grabbed = elementAt(from);
	const changed = listen(lineage(grabbed).map((each) => each.getRootNode()), ["input", "scroll"]);
	try {
		const press = new Press(from);
		await press.stroke(to.x - from.x + dx, to.y - from.y + dy, DRAG_MS, signal);
		const wasInVain = () => !changed.signal.aborted && !press.isTaken && !is(grabbed, "canvas");
		if (wasInVain()) await settle();
		if (wasInVain()) failOn(element, "was dragged, but nothing on the page changed. Aim at what moves, such as a handle.");
	} finally {
		changed.abort();
	}
}
// src/ui/input.ts
const TOO_LATE = {
	code: "stale_ref",
	message: "The page was unloaded before the input was delivered."
};
const CUT_SHORT = {
	code: "stale_target",
	message: "The page was unloaded when it had had only a part of the input. Look at it before trying again."
};
let queue = Promise.resolve();
function input(request, page, call) {
	const ref = "ref" in request.input ? request.input.ref : void 0;
	const tooLate = {
		notReady: TOO_LATE,
		snapshot: closedSnapshot(page)
	};
	if (ref && !ref.startsWith(LOAD_TAG)) return tooLate;
	call.keepForUnload(tooLate);
	const taken = queue.then(() => takeTurn(request, ref, page, call));
	queue = taken.catch(() => void 0);
	return taken;
}
async function takeTurn(request, ref, page, call) {
	const { input, centre, last = false, wantReached } = request;
	let outcome = {};
	const report = (now) => call.keepForUnload({
		...outcome = now,
		snapshot: closedSnapshot(page)
	});
	const setPartial = (isPartial) => call.keepForUnload({
		...isPartial ? { error: CUT_SHORT } : outcome,
		snapshot: closedSnapshot(page)
	});
	const note = (hit, at) => {
		const element = is(hit, "html") ? frameOf(hit) : hit;
		const ref = element ? refOf(element) : void 0;
		if (wantReached) report({ reached: {
			ref,
			at,
			scene: ref ? listScene({
				under: [ref],
				depth: 0,
				limit: 1
			}, page) : void 0
		} });
	};
	try {
		if (ref && centre) await awaitMotion(ref, centre);
		await betweenViews(() => {
			call.signal.throwIfAborted();
			const element = ref ? elementOf(ref) : document.documentElement;
			if (centre) requireAt(element, centre);
			report({});
			return settleAfter(() => deliver(input, element, note, {
				signal: call.signal,
				setPartial
			}), last || input.action === "scroll" || element.ownerDocument !== document);
		});
	} catch (error) {
		if (!(error instanceof Failure) || call.signal.aborted) throw error;
		const failure = {
			code: error.code,
			message: secrets.redact(error.message)
		};
		report(error instanceof NotReady ? { notReady: failure } : { error: failure });
	}
	return {
		...outcome,
		snapshot: await snapshot(request, page)
	};
}
// src/methods.ts
const METHODS = {
	"ui.targets": (_, { target }) => ({ live: [target] }),
	"ui.view": view,
	"ui.watch": watch,
	"ui.input": input,
	"ui.hold": hold,
	"ui.release": release,
	"scene.list": listScene,
	"scene.get": getMembers,
	"logs.read": (request, { logs }) => logs.read(request)
};
const ALWAYS_ACTING = ["ui.input", "ui.hold"];
const CAPABILITIES = Object.keys(METHODS);
function route(method, params, page, tasks) {
	findSecretFields();
	if (method === "task.run") return tasks.handler(params);
	if (!CAPABILITIES.includes(method)) fail("unsupported", `A page does not answer ${quote(method)}.`);
	const { stage, target = stage?.target } = params ?? {};
	if (target) checkTarget(target, page.target.id);
	return {
		effect: ALWAYS_ACTING.includes(method) || stage && effectOf(params) === "act" ? "act" : "look",
		run: (call) => METHODS[method]?.(params, page, call)
	};
}
function checkTarget(target, id) {
	if (target.kind === "held") renew(target.id);
	else if (target.kind !== "live") fail("unknown_target", `A page has no documents. Its one target is ${id}.`);
	else if (target.id !== id) fail("stale_target", `${target.id} is not this page, which is ${id}.`);
}
// src/tasks.ts
const ECHO = {
	description: "Returns its arguments.",
	readOnly: true,
	run: (args) => args
};
var TaskRegistry = class extends Map {
	constructor(own = {}) {
		super([["echo", ECHO]]);
		for (const [name, task] of Object.entries(own)) this.add(name, task);
	}
	add(name, task) {
		if (typeof name !== "string" || name === "echo") fail("invalid_argument", "A task needs a name other than echo.");
		if (typeof task.run !== "function" || typeof task.description !== "string") fail("invalid_argument", `The task ${quote(name)} needs a \`description\` and a \`run\` function.`);
		JSON.stringify(task.inputSchema);
		this.set(name, task);
	}
	specs() {
		return Array.from(this, ([name, { description, inputSchema = {
			type: "object",
			properties: {}
		}, readOnly }]) => {
			return {
				name,
				description,
				inputSchema,
				readOnly: readOnly === true,
				custom: name !== "echo",
				checked: true
			};
		});
	}
	handler({ name, args }) {
		const task = this.get(name) ?? fail("unknown_task", `This page has no task ${quote(name)}. See list_tasks.`);
		const run = async (call) => task === ECHO ? args : toJson(await task.run(args, call));
		return {
			effect: task.readOnly === true ? "look" : "act",
			run
		};
	}
};
// src/ui/page.ts
const TRAITS = {
	stageable: true,
	labels: true,
	dialect: "css"
};
// src/engine.ts
const RELOAD_WITHIN_MS = 1e4;
const TOKEN = /^[\w.~-]+$/;
const MAKE_A_TOKEN = "To make one, run: uihub token create --name web --role editor";
var PageEngine = class {
	state = "connecting";
	answered = Promise.withResolvers();
	#options;
	#url;
	#name;
	#access;
	#tasks;
	#logs = new LogBuffer();
	#lifetime = new AbortController();
	#redrawButton;
	#session;
	#dispatcher;
	#link;
	#claim = new AbortController();
	#wasTokenRefused = false;
	constructor(options) {
		checkToken(options);
		this.#options = options;
		this.#url = linkAddress(options.url);
		this.#name = [options.name, location.host].find((name) => name?.trim()) ?? "page";
		this.#access = new Access(this.#url, this.#name, options);
		this.#tasks = new TaskRegistry(options.tasks);
		const { signal } = this.#lifetime;
		const resume = () => this.#start(takeSession(this.#url, this.#name));
		resume();
		this.#redrawButton = options.button === false ? void 0 : addAccessButton(this.#access, signal);
		this.#access.addEventListener("change", () => this.#applyAccess(), { signal });
		this.#access.follow(signal);
		this.#applyAccess();
		watchSecretFields(signal);
		followConsole(this.#logs, signal);
		addEventListener("pagehide", () => this.#unload(), { signal });
		addEventListener("pageshow", ({ persisted }) => persisted && resume(), { signal });
	}
	get id() {
		return this.#session.projectId;
	}
	registerTask(name, task) {
		const announce = () => this.#send({
			type: "update",
			tasks: this.#tasks.specs()
		});
		this.#tasks.add(name, task);
		announce();
		return () => {
			if (this.#tasks.get(name) === task) this.#tasks.delete(name);
			announce();
		};
	}
	setConsent(consent) {
		this.#access.setConsent(consent);
	}
	choose({ others = this.#access.choices.others, paused = this.#access.choices.paused }) {
		this.#access.choose({
			others,
			paused
		});
	}
	close() {
		this.#send({ type: "goodbye" });
		this.#hangUp();
		this.#lifetime.abort();
		this.state = "closed";
	}
	#send(message) {
		this.#link?.send(encode(message));
	}
	#start(session) {
		if (this.#link) this.#hangUp();
		this.#session = session;
		this.#logs.restore(session.logs);
		const routeHere = (method, params) => route(method, params, this.#page(), this.#tasks);
		const send = (frame) => this.#link?.send(frame);
		this.#dispatcher = new Dispatcher({
			access: this.#access,
			route: routeHere,
			send
		}, session.journal);
		this.#dial();
	}
	#dial() {
		if (!this.#link) return;
		this.#link.dial();
		this.#claim = new AbortController();
		claim(this.id, () => this.#start(freshSession(this.#name)), this.#claim.signal);
	}
	#hangUp() {
		this.#link?.close();
		this.#claim.abort();
		this.#dispatcher.cancelAll();
	}
	#unload() {
		const session = {
			...this.#session,
			journal: this.#dispatcher.save(),
			logs: this.#logs.save()
		};
		const withinMs = Math.max(0, Math.round(this.#options.reloadWithinMs ?? RELOAD_WITHIN_MS));
		this.#send(leaveSession(this.#url, this.#name, session) ? {
			type: "reloading",
			withinMs
		} : { type: "goodbye" });
		this.#hangUp();
	}
	#applyAccess() {
		const token = this.#options.token?.trim() ?? this.#access.choices.token;
		if (!this.#link && token && TOKEN.test(token)) {
			this.#access.joinsAsMember = isMemberToken(token);
			const callbacks = {
				dispatcher: () => this.#dispatcher,
				hello: () => this.#hello()
			};
			this.#link = new Link({
				url: this.#url,
				token,
				...callbacks,
				onState: (state) => this.#onState(state)
			});
			this.#dial();
		}
		if (!this.#link) this.answered.resolve(void 0);
		const prompt = this.#wasTokenRefused || token ? "That token was refused." : "Paste a token to join the hub.";
		this.#redrawButton?.(this.#link ? void 0 : `${prompt} ${MAKE_A_TOKEN}`);
		this.#dispatcher.cancelForbidden();
		this.#send({
			type: "update",
			status: this.#status()
		});
	}
	#onState(state) {
		if (!(state instanceof Failure)) {
			const permission = isLoopback(location) ? "" : ". On a public site, the page must also use HTTPS and have the browser's Local Network Access permission";
			const advice = this.#options.url === void 0 && this.#url.host === location.host ? "Give connect() the hub's address as `url`, such as http://127.0.0.1:7341" : `Check that one runs, and that it has --allow-origin ${location.origin}${permission}`;
			if (state === "unreachable" && this.state === "connecting") warn(`no hub let this page in at ${this.#url.host}; still trying. ${advice}`);
			this.state = state;
			this.answered.resolve(void 0);
		} else if (this.#options.askForToken && /^(unauthorized|forbidden)$/.test(state.code)) {
			this.#hangUp();
			this.#link = void 0;
			this.#wasTokenRefused = true;
			this.state = "connecting";
			this.#access.choose({ token: void 0 });
		} else {
			this.close();
			this.state = "refused";
			this.answered.reject(state);
		}
	}
	#page() {
		const { capture } = this.#options;
		const name = secrets.redact(document.title) || this.#name;
		const traits = {
			capturable: Boolean(capture),
			...TRAITS
		};
		return {
			target: {
				id: `live:${this.#session.id.slice(0, 5)}.1`,
				name,
				path: plainAddress(),
				traits
			},
			logs: this.#logs,
			capture
		};
	}
	#status() {
		const { id, name: title } = this.#page().target;
		const consent = ["act", "look"].find((effect) => !this.#access.objection({}, effect)) ?? "off";
		const warnings = [];
		if (!this.#options.capture) warnings.push("Screenshots are off: the page gave connect() no `capture` function.");
		if (this.#access.choices.paused) warnings.push("The owner has paused all access.");
		return {
			consent,
			paused: this.#access.choices.paused,
			windows: [{
				id,
				title
			}],
			warnings
		};
	}
	#hello() {
		const browser = describeBrowser(navigator.userAgent);
		const project = {
			id: this.id,
			name: this.#name,
			engine: "web",
			path: plainAddress(),
			...browser
		};
		const abilities = {
			capabilities: CAPABILITIES,
			tasks: this.#tasks.specs()
		};
		return {
			type: "hello",
			protocol: 1,
			project,
			session: this.#session.id,
			status: this.#status(),
			...abilities
		};
	}
};
function checkToken({ token, askForToken, button }) {
	if (askForToken && (token !== void 0 || button === false)) fail("invalid_argument", "`askForToken` asks on the page's button. Leave out `token` and `button`.");
	if (!askForToken && (typeof token !== "string" || !TOKEN.test(token.trim()))) fail("invalid_argument", `Give \`askForToken: true\`, or a \`token\`. ${MAKE_A_TOKEN}`);
	if (token && !isLoopback(location)) warn("every visitor can read the token in this page. Revoke it, and give connect() `askForToken: true` instead");
}
function linkAddress(hub) {
	const given = String(hub ?? import.meta.url.replace(/[^/]*$/, ""));
	if (!/^(http|ws)s?:\/\/./.test(given)) fail("invalid_argument", "`url` must be the hub's address, such as http://127.0.0.1:7341.");
	const { protocol, host, pathname } = new URL(given);
	return new URL(`${protocol.replace("http", "ws")}//${host}${pathname.replace(/(\/mcp|\/link)?\/*$/, "")}/link`);
}
// src/index.ts
async function connect(options) {
	const engine = new PageEngine(options);
	await engine.answered.promise;
	return engine;
}
export { Failure, connect };
