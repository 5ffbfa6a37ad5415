import { accept, button, code, confirm, downloaded, drop, expect, inspect, sheet, test, write } from "./studio";

test("an operator sets up a tenant, whose author sees only what the role allows", async ({ admin: page, server }) => {
  await page.goto("/studio/tenants");
  await button(page, "New tenant").click();
  await page.getByLabel("Name").fill("default");
  await button(page, "Add").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(/The name is taken.*Reference: [\da-f-]{36}/);
  await page.getByLabel("Name").fill("acme");
  await button(page, "Try again").click();
  await expect(page.getByRole("link", { name: "Profile of acme" })).toBeVisible();
  await inspect(page, "tenants");

  await page.getByRole("link", { name: "Profile of acme" }).click();
  await page.getByLabel("IBAN").fill("DE89 3704 0044 0532 0130 00");
  await page.getByRole("textbox", { name: "Main colour", exact: true }).fill("#14467c");
  await drop(page.getByText("Add a logo"), {
    "logo.svg":
      '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="#14467c"/></svg>',
  });
  await expect(page.getByText("asset:tenant/logo.svg")).toBeVisible();
  await button(page, "Save").click();
  await expect(page.getByText("Version 1")).toBeVisible();
  expect(await server.ask("GET /crms/tenants/acme/profile")).toMatchObject({ data: { logo: "logo.svg" } });
  await inspect(page, "profile");

  await page.goto("/studio/keys?tenant=acme");
  await button(page, "New key").click();
  await page.getByLabel(/^Name/).fill("shop");
  await inspect(page, "new-key");
  await confirm(page, "Issue the key");
  const token = await page.getByRole("region", { name: "Your new key" }).textContent();
  const session = () => fetch(`${server.origin}/crms/session`, { headers: { Authorization: `Bearer ${token}` } });
  expect(await (await session()).json()).toMatchObject({ tenant: "acme", role: "renderer" });
  await button(page, "Done").click();
  await inspect(page, "keys");
  await button(page, "Revoke shop").click();
  await confirm(page, "Revoke");
  expect((await session()).status).toBe(401);

  await page.getByRole("tab", { name: "Service keys" }).click();
  await button(page, "New key").click();
  await page.getByLabel(/^Name/).fill("gateway");
  await confirm(page, "Issue the key");
  expect(await server.ask("GET /crms/service-keys")).toMatchObject({ items: [{ name: "gateway" }] });

  await page.goto("/studio/seals");
  for (const _ of ["first", "second"]) {
    await button(page, "New key").click();
    await confirm(page, "Seal with it from now on");
  }
  await expect(page.locator(".badge").first()).toHaveText("In use");
  await expect(page.locator(".badge").nth(1)).toHaveText("Retired");
  await inspect(page, "seals");

  await page.goto("/studio/users?tenant=acme");
  await button(page, "Invite a user").click();
  await page.getByLabel("User name").fill("ann");
  await confirm(page, "Invite");
  const invitation = await page.getByRole("region", { name: "Invitation link" }).textContent();
  await button(page, "Done").click();
  await inspect(page, "users");

  const source =
    '<img src="asset:tenant/logo.svg" width="20"><p>Pay to ${crms.tenant.letterhead.iban}${crms.tenant.letterhead.bic}';
  await server.publish("reminder", { scope: "system", source });
  await accept(page, invitation ?? "");
  await expect(page.getByRole("navigation").getByRole("link")).toHaveText(["Templates", "Batches", "Verify"]);
  await page.getByRole("link", { name: /^reminder/ }).click();
  await expect(sheet(page)).toContainText("Pay to DE89 3704");
  await write(code(page), "<p>Our own words");
  await button(page, "Publish").click();
  await confirm(page, "Publish");
  await expect(page).toHaveURL("/studio/templates/reminder");
  await expect(sheet(page)).toContainText("Our own words");
  expect(await server.ask("GET /crms/templates/reminder")).toMatchObject({ scope: "system", latest: 1 });
  await page.goto("/studio/exceptions");
  await expect(page.getByText("Your role does not include this")).toBeVisible();
});

test("exceptions are filtered, grouped and resolved in bulk", async ({ admin: page, server }) => {
  const rows = page.locator("tbody tr");
  // Leaving the gallery while its thumbnail is made would add a record.
  await expect(page.locator(".thumbnail canvas")).toBeVisible();
  for (let count = 0; count < 52; count++) await server.send("POST /crms/render", { template: "none" });
  for (const language of ["x", "y", "z"]) await server.send("POST /crms/render", { template: "invoice", language });

  await page.goto("/studio/exceptions");
  await expect(rows).toHaveCount(50);
  await button(page, "Show more").click();
  await expect(rows).toHaveCount(55);
  for (const index of [0, 1]) await rows.nth(index).getByRole("checkbox").check();
  await inspect(page, "exceptions");
  await button(page, "Mark as resolved").click();
  await expect(page.getByText("2 selected")).toBeHidden();

  await page.getByLabel("Grouping").selectOption("By problem");
  await expect(rows).toHaveText([/^template-not-found52/, /^language-invalid1/]);
  await inspect(page, "exception-groups");
  // Nobody has seen this one, so it must stay.
  await server.send("POST /crms/render", { template: "none" });
  await button(page, "Resolve template-not-found").click();
  await expect(rows.filter({ hasText: "template-not-found" }).getByRole("cell").nth(1)).toHaveText("1");
  await button(page, "Resolve all").click();
  await confirm(page, "Resolve");
  await expect(page.getByText("All is well")).toBeVisible();
  await inspect(page, "exceptions-empty");

  await page.goto("/studio/activities");
  await inspect(page, "activities");
  await page.getByLabel("Problem key").fill("language-invalid");
  await page.keyboard.press("Enter");
  await expect(rows).toHaveCount(3);
  await rows.first().getByRole("button").click();
  await expect(page.getByRole("dialog")).toContainText("Refused after");

  await server.stop();
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "Users" }).click();
  await expect(page.getByRole("alert").last()).toContainText("The server cannot be reached");
  await inspect(page, "offline");
  await server.start();
  await button(page, "Try again").last().click();
  await expect(rows).toHaveText([/^admin/]);
});

test("a batch starts from a spreadsheet, and shows its progress and its failures", async ({ admin: page, server }) => {
  await server.publish("letter", {
    source: "<p>Dear ${name}<#if name == 'Bob'><#stop 'not for Bob'></#if>",
    sample: { name: "Ann" },
  });
  await page.goto("/studio/batches");
  await button(page, "New batch").click();
  await page.getByRole("combobox", { name: "Template" }).selectOption("letter");
  await drop(page.getByText("Drop the file of records"), {
    "people.csv": "\ufeffname;town\r\nAnn;Kiel\r\nBob;Ulm\r\nCem;Jena\r\n",
  });
  await page.getByText("How to read the file").click();
  await page.getByLabel("Reference column").fill("town");
  await inspect(page, "new-batch");
  await confirm(page, "Start");
  await expect(page.getByText("Finished with failures")).toBeVisible();
  await expect(page.getByText("2 of 3 done, 1 failed")).toBeVisible();
  await expect(page.locator("tbody tr")).toHaveText([/Ulm.*not for Bob/]);
  await inspect(page, "batch");
  expect((await downloaded(page.getByRole("link", { name: "Download all" }))).toString("latin1")).toMatch(
    /Kiel.*Jena/s,
  );
  await page.getByRole("link", { name: "Batches" }).click();
  await expect(page.locator("tbody tr")).toHaveText([/2 of 3/]);
  await inspect(page, "batches");

  await page.getByRole("link", { name: "Status" }).click();
  await expect(
    page
      .getByRole("img", { name: /^Throughput/ })
      .locator("rect")
      .first(),
  ).toBeAttached();
  await inspect(page, "status");
});

test("only who may steer a batch is offered to", async ({ admin: page, server }) => {
  await server.publish("endless", { source: "<#list 1.. as i><#list 1.. as j></#list></#list>" });
  const { id } = await server.ask<{ id: string }>("POST /crms/batches", { template: "endless", items: [{}] });
  await page.goto(`/studio/batches/${id}`);
  await expect(button(page, "Cancel")).toBeVisible();

  const user = { name: "rita", role: "renderer" };
  await accept(page, (await server.ask<{ invitation: string }>("POST /crms/tenants/default/users", user)).invitation);
  await page.goto(`/studio/batches/${id}`);
  await expect(page.getByText("0 of 1 done")).toBeVisible();
  await expect(button(page, "Cancel")).toBeHidden();
  await inspect(page, "batch-of-another");
});
