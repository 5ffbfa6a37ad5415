import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./server";
import { accept, button, code, confirm, downloaded, drop, expect, inspect, sheet, signIn, tab, test } from "./studio";

test("from the first start to a verified document and a resolved exception", async ({ page, server }) => {
  const section = (name: string) => page.getByRole("navigation").getByRole("link", { name }).click();
  const findings = page.getByRole("region", { name: "Errors and warnings" });

  await test.step("choose a password, sign out and sign in", async () => {
    await page.goto(server.invitation);
    await inspect(page, "invitation");
    await accept(page, server.invitation);
    await button(page, "Sign out").click();
    await expect(page.getByRole("heading")).toHaveText("You have signed out");
    await page.goto("/studio/templates/invoice");
    await signIn(page, "nobody");
    await expect(page.getByRole("alert")).toContainText("Reference");
    await inspect(page, "login");
    await signIn(page, "admin");
    await expect(sheet(page)).toContainText("Hotel Möwenblick");
    await inspect(page, "editor");
  });

  await test.step("make a mistake, and see it at its line", async () => {
    await code(page).press("ControlOrMeta+End");
    // The editor draws only the lines in sight, so the cursor is at the end once that is drawn.
    const lastLine = readFileSync(join(ROOT, "examples/invoice/template.ftl"), "utf8").trim().split("\n").at(-1);
    await expect(page.locator(".cm-line", { hasText: lastLine }).last()).toBeInViewport();
    await page.keyboard.insertText("<p>Thank you, ${customer.nickname}!</p>");
    await expect(findings).toContainText("customer.nickname is missing");
    await expect(page.locator(".cm-line:has(.cm-lintRange-error)")).toContainText("Thank you");
    await expect(sheet(page)).toContainText("Hotel Möwenblick");
    await inspect(page, "editor-error");
  });

  await test.step("correct it with the help of completion", async () => {
    await findings.getByRole("button").click();
    await expect(code(page)).toBeFocused();
    await page.keyboard.press("End");
    for (const _ of "}!</p>") await page.keyboard.press("ArrowLeft");
    for (const _ of "nickname") await page.keyboard.press("Backspace");
    await page.keyboard.type("cont");
    await page.getByRole("option", { name: /^contact/ }).click();
    await expect(sheet(page)).toContainText("Thank you, Johanna Krüger!");
    await expect(findings).toHaveText("No errors or warnings");
    await page.getByLabel("Language", { exact: true }).selectOption("de");
    await expect(sheet(page)).toContainText("Rechnung");
  });

  await test.step("publish, and run the offered call", async () => {
    await button(page, "Publish").click();
    await page.getByLabel("What has changed?").fill("Thank the customer by name");
    await inspect(page, "publish");
    await confirm(page, "Publish");
    await expect(page.getByText("Revision 2 · published")).toBeVisible();
    await button(page, "Use").click();
    const call = await page.getByRole("region", { name: "The call" }).textContent();
    await inspect(page, "use");
    execFileSync("sh", ["-c", call ?? ""], {
      cwd: server.folder,
      env: { PATH: process.env.PATH, CRMS_KEY: server.key },
      stdio: "pipe",
    });
    expect(readFileSync(join(server.folder, "invoice.pdf"), "latin1")).toMatch(/^%PDF-/);
  });

  const pdf = await test.step("issue a FINAL document", async () => {
    await page.getByRole("link", { name: "issue a document" }).click();
    await expect(code(page, "Payload")).toContainText("Möwenblick");
    await page.getByLabel("Reference").last().fill("2027-0142");
    await page.getByLabel("Labels").fill("customer=C-2081, paid");
    await page.keyboard.press("Enter");
    await page.keyboard.press("Escape");
    await expect(page.getByLabel("Seal the sample")).toBeFocused();
    await page.getByLabel("Seal the sample").check();
    expect(await server.ask("GET /crms/documents")).toMatchObject({ items: [] });
    await inspect(page, "issue");
    await confirm(page, "Seal and archive");
    await expect(page.getByText("The seal holds")).toBeVisible();
    await expect(sheet(page)).toContainText("Thank you, Johanna Krüger!");
    await inspect(page, "document");
    await button(page, "Legal hold").click();
    await expect(page.getByText("On hold")).toBeVisible();
    return downloaded(button(page, "Download"));
  });

  await test.step("find it in the archive", async () => {
    await section("Archive");
    for (const [label, words] of [
      ["customer=other", "Nothing matches"],
      ["customer=C-2081", "2027-0142"],
    ] as const) {
      await page.getByLabel("Label").fill(label);
      await page.keyboard.press("Enter");
      await expect(page.locator(".list")).toContainText(words);
    }
    await inspect(page, "archive");
  });

  await test.step("verify it, and a forgery", async () => {
    await section("Verify");
    await drop(page.getByText("Drop a document here"), { "invoice.pdf": pdf });
    await expect(page.getByText("The seal holds")).toBeVisible();
    await inspect(page, "verify");
    const forged = Buffer.from(pdf);
    forged.write("8", forged.indexOf("2027-0142") + 3);
    await drop(page.getByText("Drop a document here"), { "forged.pdf": forged });
    await expect(page.getByText("The seal does not hold")).toBeVisible();
  });

  await test.step("compare the revisions, and roll back", async () => {
    await page.goto("/studio/templates/invoice/revisions");
    await expect(page.locator(".cm-merge-b .cm-changedLine")).toContainText("Thank you");
    await inspect(page, "history");
    await tab(page, "Pages").click();
    await expect(sheet(page.getByRole("region", { name: "After: revision 2" }))).toContainText("Thank you, Johanna");
    await expect(sheet(page.getByRole("region", { name: "Before: revision 1" }))).toContainText("Möwenblick");
    await expect(sheet(page.getByRole("region", { name: "Before: revision 1" }))).not.toContainText(
      "Thank you, Johanna",
    );
    await inspect(page, "history-pages");
    await page.getByRole("button", { name: /^Revision 1/ }).click();
    await button(page, "Roll back to revision 1").click();
    await confirm(page, "Roll back");
    expect(await server.ask("GET /crms/templates/invoice")).toMatchObject({ latest: 2, published: 1 });
  });

  await test.step("resolve a program's exception", async () => {
    const refusal = await server.send("POST /crms/render", { template: "invoice", payload: { number: 1 } });
    const id = (await refusal.json()).instance.replace("urn:uuid:", "");
    await section("Exceptions");
    await expect(page.locator(".list")).toContainText("The payload was rejected");
    // The author's slips are not among them.
    await expect(page.locator(".list")).not.toContainText("The template");
    await button(page, "The payload was rejected").click();
    await expect(page.getByRole("dialog")).toContainText("Refused after");
    await inspect(page, "exception");
    await button(page, "Mark as resolved").click();
    await expect(button(page, "Mark as unresolved")).toBeVisible();
    await page.keyboard.press("Escape");
    await expect(page.locator(".list")).not.toContainText("The payload was rejected");
    expect(await server.ask(`GET /crms/exceptions/${id}`)).toMatchObject({ resolved: true });
  });
});
