// The real binary, on a new data directory.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../../../..");
const BINARY = process.env.CRMS ?? join(ROOT, "target/debug/crms");

export class Server {
  readonly folder = mkdtempSync(join(tmpdir(), "crms-studio-"));
  origin = "";
  /** All that it has printed. */
  private log = "";
  private process: ChildProcess | undefined;

  /** The operator's key and the link for the first password, as the first start prints them. */
  get key(): string {
    return /CRMS_API_KEY=(\S+)/.exec(this.log)?.[1] ?? "";
  }

  get invitation(): string {
    return /\S+\/invitation\?\S+/.exec(this.log)?.[0] ?? "";
  }

  /** After a stop, it comes back at the same address. */
  async start(): Promise<void> {
    const listen = this.origin ? new URL(this.origin).host : "127.0.0.1:0";
    const env = { CODAMAI_CRMS_RENDER_THREADS: "2", CODAMAI_CRMS_RENDER_TIMEOUT: "1h" };
    const child = spawn(BINARY, ["serve", "--listen", listen], { cwd: this.folder, env });
    this.process = child;
    const known = this.log.length;
    this.origin = await new Promise((resolve, reject) => {
      const read = (text: Buffer) => {
        this.log += text;
        const origin = /Listening on (\S+)\n/.exec(this.log.slice(known))?.[1];
        if (origin) resolve(origin);
      };
      child.stdout.on("data", read);
      child.stderr.on("data", read);
      child.on("error", reject).on("close", () => reject(new Error(this.log)));
    });
  }

  async stop(): Promise<void> {
    const child = this.process;
    if (child?.kill("SIGKILL")) await once(child, "exit");
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }

  /** Calls the API as the operator. */
  send(route: string, body?: object): Promise<Response> {
    const [method, path] = route.split(" ");
    const headers = { Authorization: `Bearer ${this.key}`, "Content-Type": "application/json" };
    return fetch(this.origin + path, { method, headers, body: JSON.stringify(body) });
  }

  async ask<Answer = unknown>(route: string, body?: object): Promise<Answer> {
    const response = await this.send(route, body);
    if (!response.ok) throw new Error(`${route}: ${await response.text()}`);
    return response.json();
  }

  publish(name: string, revision: object): Promise<unknown> {
    return this.ask(`POST /crms/templates/${name}/revisions`, { publish: true, ...revision });
  }
}
