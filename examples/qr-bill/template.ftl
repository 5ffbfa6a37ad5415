<#-- The firm is "creditor" in the tenant's profile, or else its letterhead. The invented one stands in only if there is
     neither. With a QR-IBAN, each bill needs a QR reference. -->
<#assign own = crms.tenant.creditor???then({}, letterhead()) isInvented = !own?has_content && !crms.tenant.creditor??>
<#assign logo = logoAddress()>
<#assign firm = isInvented?then({
  "iban": "CH44 3199 9123 0008 8901 2", "vatId": "CHE-000.000.000",
  "address": {
    "name": "Lumen & Lark Schweiz AG", "street": "Seefeldstrasse", "buildingNumber": "45",
    "postalCode": "8008", "town": "Zürich", "country": "CH"
  }
}, crms.tenant.creditor!creditorOf(own))>
<#function cents amount><#return (amount lt 0)?then(-1, 1) * (amount?abs * 100)?round / 100></#function>
<#function money amount><#return crms.money(amount, currency)></#function>
<#function day iso><#return iso?date.iso?string.long></#function>

<#-- Accounts and creditor references are printed in fours, and QR references in fives from the right. -->
<#function grouped code>
  <#local compact = code?replace(" ", "")?upper_case>
  <#if compact?matches(r"\d{27}")><#return compact[0..1] + compact[2..]?replace(r"(.{5})", " $1", "r")></#if>
  <#return compact?replace(r"(.{4})", "$1 ", "r")?trim>
</#function>

<#assign net = 0>
<#list items as item><#assign net += cents(item.quantity * item.price)></#list>
<#assign tax = cents(net * vat / 100) total = net + tax title = crms.t("invoice", number)>

<#macro address party>
  ${party.name}<br>
  <#if party.street?has_content>${party.street} ${party.buildingNumber!}<br></#if>
  <#if party.country != "CH">${party.country}-</#if>${party.postalCode} ${party.town}
</#macro>
<#macro particulars information="">
  <h3>${crms.t("account")}</h3><p>${grouped(firm.iban)}<br><@address firm.address/></p>
  <#if reference?has_content><h3>${crms.t("reference")}</h3><p>${grouped(reference)}</p></#if>
  <#if information?has_content><h3>${crms.t("information")}</h3><p>${information}</p></#if>
  <h3>${crms.t("debtor")}</h3><p><@address customer/></p>
</#macro>
<#macro amount>
  <div class="amount">
    <div><h3>${crms.t("currency")}</h3><p>${currency}</p></div>
    <div><h3>${crms.t("amount")}</h3><p>${total?string("#,##0.00;; groupingSeparator=' ' decimalSeparator='.'")}</p></div>
  </div>
</#macro>
<#function joined parts separator><#return parts?filter(part -> part?has_content)?join(separator)></#function>

<!DOCTYPE html>
<html lang="${crms.language}">
<head>
<meta charset="utf-8">
<title>${title}</title>
<meta name="author" content="${firm.address.name}">
<style>
  :root { --ink: #123f47; --accent: #f2a93b }
  <@profileColors/>
  @page {
    size: A4;
    margin: 20mm;
    @bottom-right { content: "${title} · " counter(page) "/" counter(pages); font: 8pt Arial, sans-serif }
  }
  /* The slip fills the foot of the first page, however many items follow. */
  @page :first {
    margin-bottom: 115mm;
    @bottom-right { content: none }
  }
  body { position: relative; margin: 0; font: 9.5pt/1.35 Arial, sans-serif; color: #1b2a2d }
  h1, h2, h3, p { margin: 0 }

  header { display: flex; align-items: flex-start; gap: 4.5mm; height: 36mm }
  header img { flex: none; max-width: 60mm; height: 15mm; object-fit: contain }
  header b { font: 16pt/1.15 "Times New Roman", serif; color: var(--ink) }
  header p { font-size: 8.5pt; color: #5d6f73 }
  .recipient { height: 26mm; margin-left: 100mm; font-size: 10.5pt }
  h1 { font: 19pt/1.3 "Times New Roman", serif; color: var(--ink) }
  table { width: 100%; margin-top: 4mm; border-collapse: collapse }
  th, td { padding: 1.3mm 0 1.3mm 4mm; border-bottom: 0.5pt solid #d9e2e3; text-align: right; font-weight: normal }
  td { white-space: nowrap; vertical-align: top }
  th:first-child { padding-left: 0; text-align: left }
  tr { break-inside: avoid }
  thead th { border-bottom: 1pt solid var(--ink); font-weight: bold; color: var(--ink) }
  .sum { break-before: avoid }
  .sum:last-child > * { border-top: 1.5pt solid var(--accent); border-bottom: 0; font-weight: bold; color: var(--ink) }

  /* The measures of the Swiss Implementation Guidelines: 210 × 105 mm, of which the receipt takes 62. */
  .slip { position: absolute; top: 172mm; left: -20mm; width: 210mm; height: 105mm; color: #000 }
  .slip * { box-sizing: border-box }
  .slip > *, .slip section > * { position: absolute; overflow-wrap: anywhere }
  .slip h2 { top: 5mm; left: 5mm; font-size: 11pt; line-height: 1 }
  .cut { top: -4mm; width: 100%; height: 4mm; border-bottom: 0.5pt dashed; font-size: 7pt; text-align: center }
  .amount { top: 68mm; left: 5mm; display: flex; gap: 5mm }
  .amount p { padding-top: 2pt }
  .receipt { width: 62mm; height: 100%; border-right: 0.5pt dashed; font-size: 8pt; line-height: 9pt }
  .receipt h3 { font-size: 6pt }
  .receipt .particulars { top: 12mm; left: 5mm; width: 52mm }
  .receipt .particulars p { margin-bottom: 9pt }
  .receipt .acceptance { top: 82mm; right: 5mm }
  .part { left: 62mm; width: 148mm; height: 100%; font-size: 10pt; line-height: 11pt }
  .part h3 { font-size: 8pt }
  .part svg { top: 12mm; left: 0 }
  .part .particulars { top: 5mm; left: 56mm; width: 87mm }
  .part .particulars p { margin-bottom: 11pt }

  @media screen {
    body { width: 170mm; margin: 0 auto; padding: 20mm }
    .slip { position: relative; top: 20mm }
  }
</style>
</head>
<body>

<header>
  <#if logo != ""><img src="${logo}" alt=""></#if>
  <p>
    <b>${firm.address.name}</b><br>
    <#if firm.address.street?has_content>${joined([firm.address.street, firm.address.buildingNumber!], " ")},</#if>
    ${firm.address.postalCode} ${firm.address.town}<br>
    <#if firm.vatId?has_content>${crms.t("vatId", firm.vatId?replace(r"\s*(MWST|TVA|IVA|VAT)$", "", "ri"))}</#if>
  </p>
</header>
<p class="recipient"><@address customer/></p>

<h1>${title}</h1>
<p>${crms.t("terms", day(date), day(due))}</p>
<table>
  <thead>
    <tr><#list ["description", "quantity", "price", "amount"] as column><th>${crms.t(column)}</th></#list></tr>
  </thead>
  <tbody>
    <#list items as item>
      <tr>
        <th scope="row">${item.name}</th>
        <td>${item.quantity}</td><td>${money(item.price)}</td><td>${money(cents(item.quantity * item.price))}</td>
      </tr>
    </#list>
    <#list {"net": net, "vat": tax, "total": total} as key, sum>
      <tr class="sum"><th scope="row" colspan="3">${crms.t(key, vat)}</th><td>${money(sum)}</td></tr>
    </#list>
  </tbody>
</table>

<div class="slip">
  <p class="cut">${crms.t("separate")}</p>
  <section class="receipt">
    <h2>${crms.t("receipt")}</h2>
    <div class="particulars"><@particulars/></div>
    <@amount/>
    <h3 class="acceptance">${crms.t("acceptance")}</h3>
  </section>
  <section class="part">
    <h2>${crms.t("part")}</h2>
    ${crms.swissqr({
      "iban": firm.iban, "creditor": firm.address, "debtor": customer, "amount": total, "currency": currency,
      "reference": reference!"", "text": title
    })}
    <@amount/>
    <div class="particulars"><@particulars title/></div>
  </section>
</div>

</body>
</html>

<#-- The rest reads the tenant's profile, as every example does. A template for one firm can do without it. -->

<#-- The members of the letterhead that are filled in. Nothing is ever added from the invented firm. -->
<#function letterhead>
  <#local own = {}>
  <#list crms.tenant.letterhead!{} as key, value>
    <#local member = (value!"")?is_string?then((value!"")?trim, value)>
    <#if member?has_content><#local own += {key: member}></#if>
  </#list>
  <#if !own?has_content><#return own></#if>
  <#if !own.name?? && !own.brand??><#stop "The profile's letterhead names no firm. Fill in its legal name"></#if>
  <#return {"name": own.name!own.brand, "brand": own.brand!own.name} + own>
</#function>
<#-- The code needs the address in parts. A postcode of four digits with no country before it is Swiss or Liechtenstein's. -->
<#function creditorOf firm>
  <#if !(firm.iban!"")?matches("(CH|LI).*", "i")>
    <#stop "A QR-bill needs an account in Switzerland or Liechtenstein. Fill in such an IBAN in the profile's letterhead">
  </#if>
  <#local town = (firm.town!"")?matches(r"(?:(?!FL)([A-Z]{2})[- ](\d{4,5})|(?:FL[- ])?(\d{4}))\s+(.+)")>
  <#if !town>
    <#stop "A QR-bill needs the postcode and town in the profile's letterhead, written like 8008 Zürich or DE-79539 Lörrach">
  </#if>
  <#local abroad = (town?groups[1]!"") != "" postalCode = town?groups[abroad?then(2, 3)]>
  <#local street = (firm.street!"")?matches(r"(.+?),?\s+(\d+\s?[A-Za-z]?)")>
  <#return {"iban": firm.iban, "vatId": firm.vatId!"", "address": {
    "name": firm.name, "street": street?then(street?groups[1], firm.street!""), "buildingNumber": street?then(street?groups[2], ""),
    "postalCode": postalCode, "town": town?groups[4],
    "country": abroad?then(town?groups[1], postalCode?matches("94(8[5-9]|9[0-8])")?then("LI", "CH"))
  }}>
</#function>
<#function logoAddress>
  <#if crms.tenant.logo?has_content><#return "asset:tenant/" + crms.tenant.logo></#if>
  <#return isInvented?then("asset:logo.svg", "")>
</#function>

<#macro profileColors>
  <#local primary = profileColor("primary", []) accent = profileColor("accent", primary)>
  <#if primary?has_content>:root { --ink: <@rgb darkened(primary)/> }</#if>
  <#if accent?has_content>:root { --accent: <@rgb accent/> }</#if>
</#macro>
<#-- A colour is read into three numbers, so that nothing else reaches the style sheet. -->
<#function profileColor name otherwise>
  <#local typed = "${(crms.tenant.colors[name])!}"?trim digits = typed?remove_beginning("#")?c_lower_case>
  <#if typed == ""><#return otherwise></#if>
  <#if !digits?matches("([0-9a-f]{3}){1,2}")>
    <#stop "The profile's ${name} colour is \"${typed}\". Pick one, or write it like #14467c">
  </#if>
  <#local digits = (digits?length == 3)?then(digits?replace("(.)", "$1$1", "r"), digits) hex = "0123456789abcdef">
  <#return [0, 2, 4]?map(at -> 16 * hex?index_of(digits[at]) + hex?index_of(digits[at + 1]))>
</#function>
<#-- Darkens a colour until text in it has a contrast of 4.5:1 on white and on a light tint. -->
<#function darkened color>
  <#return (brightness(color) lte 0.195)?then(color, darkened(color?map(part -> (part * 0.9)?floor)))>
</#function>
<#-- WCAG's relative luminance plus 0.05. A cubic stands in for sRGB's power of 2.4, and is within 0.002 of it. -->
<#function brightness color>
  <#local linear = color?map(part -> part / 255)?map(part -> part * part * (0.7 + 0.3 * part) + 0.002)>
  <#return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05>
</#function>
<#macro rgb color>rgb(${color[0]?c}, ${color[1]?c}, ${color[2]?c})</#macro>
