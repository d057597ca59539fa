// Table mode's requests to the site. A request that fails throws an error whose message tells the player why.
globalThis.TableLine ??= class {
  static #GIVE_UP_AFTER = 8000;
  static #MOST_AT_ONCE = 50;
  #url;

  constructor(url) {
    this.#url = url;
  }

  async hasNews(pollUrl) {
    return (await this.#ask(pollUrl)).status !== 204;
  }

  async read() {
    return this.#parseTable(await this.#ask(this.#url));
  }

  // Sends the oldest presses of the queue, and takes them off it once they are answered. Returns the table.
  async send(queue, fields = {}) {
    // Reading the table gives a token to a browser that has lost its own.
    if (!csrfToken()) await this.read();
    const presses = queue.presses.slice(0, TableLine.#MOST_AT_ONCE);
    const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken: csrfToken() });
    for (const press of presses) body.append("press", new URLSearchParams(press));
    const table = this.#parseTable(await this.#ask(this.#url, { method: "POST", body }));
    presses.forEach((press) => queue.remove(press));
    return table;
  }

  async #ask(url, options) {
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort(), TableLine.#GIVE_UP_AFTER);
    let answer;
    try {
      const response = await fetch(url, { ...options, signal: controller.signal });
      answer = { ok: response.ok, status: response.status, text: await response.text() };
    } catch {
      throw new Error(controller.signal.aborted ? "The site is not answering." : "No signal.");
    } finally {
      clearTimeout(timer);
    }
    if (!answer.ok) throw new Error(this.#causeOfFailure(answer));
    return answer;
  }

  #parseTable(answer) {
    try {
      return JSON.parse(answer.text);
    } catch {
      throw new Error(`Another page answered in place of the table: “${this.#parsePage(answer).title}”.`);
    }
  }

  #parsePage({ text }) {
    return new DOMParser().parseFromString(text, "text/html");
  }

  #causeOfFailure(answer) {
    const { status, text } = answer;
    if (status >= 500) return `The site has a fault (error ${status}). This phone will keep trying.`;
    if (status === 404) return "You are no longer signed in to this campaign here. Sign in again.";
    if (status === 403 && !csrfToken()) return "This browser refuses the site’s cookies. Allow them.";
    if (text.startsWith("{")) return JSON.parse(text).refused?.join(" ");
    const reason = this.#parsePage(answer).querySelector("[data-cause]")?.dataset.cause;
    return reason ?? `The site refused this phone (error ${status}).`;
  }
};
