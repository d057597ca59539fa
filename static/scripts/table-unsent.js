// Holds back the form around it while this browser has unsent taps, sends them, and then loads the page afresh.
// It is a custom element, so that it starts again whenever its form is drawn again.
globalThis.UnsentTaps ??= class extends HTMLElement {
  static #RETRY_AFTER = 2000;
  #queue;
  #disabledButtons = new Set();
  #isSending = false;
  #isWaived = false;
  #wake = () => this.#send();
  #holdAgain = () => {
    if (this.#isSending && this.#isWanted) this.#holdBack();
  };

  connectedCallback() {
    this.#queue = new PressQueue(this.dataset.queue);
    this.querySelector("button").onclick = () => this.#waive();
    // Table mode may be open in another tab.
    addEventListener("storage", this.#wake);
    // A live form may have its buttons drawn again.
    document.addEventListener("dob:parts", this.#holdAgain);
    this.#send();
  }

  disconnectedCallback() {
    removeEventListener("storage", this.#wake);
    document.removeEventListener("dob:parts", this.#holdAgain);
  }

  get #isWanted() {
    return this.isConnected && !this.#isWaived;
  }

  async #send() {
    if (this.#isSending || !this.#isWanted || !this.#queue.presses.length) return;
    this.#isSending = true;
    this.#holdBack();
    this.#say("Sending…");
    const line = new TableLine(this.dataset.url);
    while (this.#isWanted && this.#queue.presses.length) {
      try {
        await line.send(this.#queue, { flash: "yes" });
      } catch (error) {
        if (this.#isWanted) this.#offerToGoOn(error.message);
        await new Promise((resolve) => setTimeout(resolve, UnsentTaps.#RETRY_AFTER));
      }
    }
    if (this.#isWanted) location.reload();
  }

  #holdBack() {
    for (const field of this.closest("form").elements) {
      if (field.type !== "submit" || field.disabled) continue;
      field.disabled = true;
      this.#disabledButtons.add(field);
    }
    this.hidden = false;
  }

  #say(news) {
    const count = this.#queue.presses.length;
    const taps = count === 1 ? "tap" : "taps";
    const words = `This phone holds ${count} unsent ${taps}, not yet counted on this page. ${news}`;
    const paragraph = this.querySelector("p");
    if (paragraph.textContent !== words) paragraph.textContent = words;
  }

  #offerToGoOn(trouble) {
    this.#say(trouble);
    this.querySelector("button").hidden = false;
  }

  #waive() {
    this.#isWaived = true;
    this.#disabledButtons.forEach((button) => (button.disabled = false));
    this.querySelector("button").hidden = true;
    this.#say("You are going on without them.");
  }
};
if (!customElements.get("unsent-taps")) customElements.define("unsent-taps", UnsentTaps);
