<#-- The firm is the letterhead in the tenant's profile. The invented one stands in only if there is none. -->
<#assign own = letterhead() isInvented = !own?has_content logo = logoAddress()>
<#assign firm = isInvented?then({
  "brand": "Lumen & Lark", "name": "Lumen & Lark GmbH", "street": "Speicherhof 7", "town": "20457 Hamburg",
  "email": "hello@lumen-lark.example", "iban": "DE89 3704 0044 0532 0130 00", "register": "HRB 000000", "vatId": "DE000000000"
}, own)>
<#assign sender = joined([firm.name, firm.street!, firm.town!], " · ")>
<#assign imprint = joined([
  sender,
  joined([firm.register!, labelled(crms.t("vatId"), firm.vatId!), firm.email!], " · "),
  joined([labelled(crms.t("directors") + ":", firm.directors!), firm.phone!], " · ")
], "\n")>

<#-- Numbers are exact decimals. Each line and each VAT rate is rounded once, so what is printed adds up. -->
<#function cents amount>
  <#return (amount < 0)?then(-1, 1) * (amount?abs * 100)?round / 100>
</#function>
<#function money amount><#return crms.money(amount, currency)></#function>
<#function day iso><#return iso?date.iso?string.long></#function>

<#assign net = 0 netByRate = {}>
<#list items as item>
  <#assign amount = cents(item.quantity * item.price) net += amount>
  <#assign netByRate += {item.vat?c: (netByRate[item.vat?c]!0) + amount}>
</#list>
<#assign total = net>
<#list netByRate as rate, base><#assign total += cents(base * rate?number / 100)></#list>
<#function joined parts separator><#return parts?filter(part -> part?has_content)?join(separator)></#function>
<#function labelled label value><#return value?has_content?then(label + " " + value, "")></#function>

<!DOCTYPE html>
<html lang="${crms.language}">
<head>
<meta charset="utf-8">
<title>${crms.t("invoice")} ${number}</title>
<meta name="author" content="${firm.name}">
<style>
  :root {
    --primary: #123f47; --primary-end: #1d6670; --on-primary: #fff; --quiet-on-primary: #b5d6d9;
    --accent-on-primary: #f7c572; --ink: #123f47; --accent: #f2a93b; --accent-ink: #c97d0a;
    --tint: #f1f6f6;
  }
  <@profileColors/>
  @page {
    size: A4;
    margin: 24mm 20mm 26mm;
    @top-left { content: "${firm.brand}"; font: bold 9pt Arial, sans-serif; color: var(--ink) }
    @top-right { content: "${crms.t("invoice")} ${number}"; font: 9pt Arial, sans-serif; color: #5d6f73 }
    @bottom-left {
      content: "${crms.lines(imprint)}";
      white-space: pre-line; font: 7.5pt/1.5 Arial, sans-serif; color: #5d6f73;
    }
    @bottom-right {
      content: "${crms.t("page")} " counter(page) " ${crms.t("of")} " counter(pages);
      white-space: nowrap; font: 7.5pt/1.5 Arial, sans-serif; color: #5d6f73;
    }
  }
  @page :first {
    margin-top: 18mm;
    @top-left { content: none }
    @top-right { content: none }
  }
  @media screen { body { max-width: 170mm; padding: 18mm 6mm } }

  body { margin: 0 auto; font: 9.5pt/1.4 Arial, sans-serif; color: #1b2a2d }
  h1, h2, p { margin: 0 }
  table { border-collapse: collapse }
  th, td { padding: 0; text-align: left; vertical-align: top; font-weight: normal }
  .quiet { color: #5d6f73 }
  .figure { text-align: right; white-space: nowrap }
  .label { font-size: 7pt; font-weight: bold; letter-spacing: 0.7pt; text-transform: uppercase }

  header { display: flex; align-items: center; height: 15mm }
  header img { flex: none; max-width: 60mm; height: 15mm; object-fit: contain; margin-right: 4.5mm }
  .firm { font: 20pt/1.15 "Times New Roman", serif; color: var(--ink) }
  .firm i { color: var(--accent-ink) }

  /* The address lies in the window of a DL envelope. */
  .letter { display: flex; justify-content: space-between; min-height: 37mm; margin-top: 20mm }
  .recipient { width: 85mm; font-size: 10.5pt }
  .sender { margin-bottom: 3mm; font-size: 7pt }
  .facts { width: 66mm }
  .facts table { width: 100% }
  .facts th { padding-right: 3mm; color: #5d6f73; white-space: nowrap }
  .facts td { text-align: right }
  .facts th, .facts td { padding-top: 1.2mm; padding-bottom: 1.2mm; border-bottom: 0.5pt solid #d9e2e3 }

  .banner {
    display: flex; justify-content: space-between; align-items: center;
    margin: 3mm 0 5mm; padding: 6mm 7mm; border-radius: 3mm;
    background: var(--primary) linear-gradient(100deg, var(--primary), var(--primary-end)); color: var(--on-primary);
  }
  h1 { font: 26pt/1.1 "Times New Roman", serif }
  h1 span { margin-left: 2mm; font-size: 15pt; color: var(--quiet-on-primary) }
  .banner .label { color: var(--accent-on-primary) }
  .sum { font-size: 18pt; font-weight: bold; line-height: 1.2 }

  .items { width: 100% }
  .items th, .items td { padding: 2.4mm 0 2.4mm 5mm; border-bottom: 0.5pt solid #d9e2e3 }
  .items th { border-bottom: 1pt solid var(--ink); color: var(--ink); font-weight: bold }
  .items th:first-child, .items td:first-child { width: 6mm; padding-left: 0 }
  .items tr { break-inside: avoid }
  .items p { font-size: 8.5pt }

  /* The totals never stand on a page without an item. */
  .closing {
    display: flex; justify-content: space-between; align-items: flex-start; padding-top: 7mm;
    break-before: avoid; break-inside: avoid;
  }
  .payment { width: 76mm; padding: 4.5mm 5mm; border-radius: 3mm; background: var(--tint); font-size: 8.5pt }
  .payment h2 { font: italic 13pt/1.2 "Times New Roman", serif; color: var(--ink) }
  .payment p { margin: 1.5mm 0 2mm }
  .payment th { padding-right: 3mm; color: #5d6f73 }
  .totals { width: 74mm }
  .totals th, .totals td { padding-bottom: 2.2mm }
  .totals .total th, .totals .total td {
    padding-top: 2.6mm; border-top: 1.5pt solid var(--accent); font-size: 12pt; font-weight: bold; color: var(--ink);
  }
</style>
</head>
<body>

<header>
  <#if logo != ""><img src="${logo}" alt="${firm.brand}"></#if>
  <div>
    <p class="firm"><#list firm.brand?split(" & ") as part>${part}<#sep> <i>&amp;</i> </#list></p>
    <#if isInvented><p class="quiet">${crms.t("tagline")}</p></#if>
  </div>
</header>

<div class="letter">
  <div class="recipient">
    <p class="sender quiet">${sender}</p>
    <p>
      <b>${customer.name}</b>
      <#if customer.contact??><br>${customer.contact}</#if>
      <#list customer.address as line><br>${line}</#list>
    </p>
  </div>
  <div class="facts">
    <table>
      <tr><th scope="row">${crms.t("date")}</th><td>${day(date)}</td></tr>
      <tr><th scope="row">${crms.t("due")}</th><td>${day(due)}</td></tr>
      <tr><th scope="row">${crms.t("customer")}</th><td>${customer.number}</td></tr>
      <#if project??><tr><th scope="row">${crms.t("project")}</th><td>${project}</td></tr></#if>
    </table>
  </div>
</div>

<div class="banner">
  <h1>${crms.t("invoice")} <span>${number}</span></h1>
  <div class="figure">
    <p class="label">${crms.t("amountDue")}</p>
    <p class="sum">${money(total)}</p>
  </div>
</div>

<table class="items">
  <thead>
    <tr>
      <th class="label">${crms.t("position")}</th>
      <th class="label">${crms.t("description")}</th>
      <#list ["quantity", "price", "vat", "amount"] as column>
        <th class="label figure">${crms.t(column)}</th>
      </#list>
    </tr>
  </thead>
  <tbody>
    <#list items as item>
      <tr>
        <td class="quiet">${item?counter}</td>
        <td><b>${item.name}</b><#if item.details??><p class="quiet">${crms.lines(item.details)}</p></#if></td>
        <td class="figure">${item.quantity}</td>
        <td class="figure">${money(item.price)}</td>
        <td class="figure quiet">${crms.t("percent", item.vat)}</td>
        <td class="figure">${money(cents(item.quantity * item.price))}</td>
      </tr>
    </#list>
  </tbody>
</table>

<div class="closing">
  <div class="payment">
    <h2>${crms.t("thanks")}</h2>
    <p>${crms.t("terms", money(total), day(due))}</p>
    <table>
      <#list {crms.t("bank"): firm.bank!, "IBAN": firm.iban!, "BIC": firm.bic!} as label, value>
        <#if value?has_content><tr><th scope="row">${label}</th><td>${value}</td></tr></#if>
      </#list>
      <tr><th scope="row">${crms.t("reference")}</th><td>${number}</td></tr>
    </table>
  </div>
  <table class="totals">
    <tr><th scope="row">${crms.t("net")}</th><td class="figure">${money(net)}</td></tr>
    <#list netByRate as rate, base>
      <tr class="quiet">
        <th scope="row">${crms.t("vatOn", rate?number, money(base))}</th>
        <td class="figure">${money(cents(base * rate?number / 100))}</td>
      </tr>
    </#list>
    <tr class="total"><th scope="row">${crms.t("total")}</th><td class="figure">${money(total)}</td></tr>
  </table>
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
<#function logoAddress>
  <#if crms.tenant.logo?has_content><#return "asset:tenant/" + crms.tenant.logo></#if>
  <#return isInvented?then("asset:logo.svg", "")>
</#function>

<#macro profileColors>
  <#local chosen = palette()>
  <#if chosen?has_content>
  :root {
    --primary: <@rgb chosen.primary/>;
    --primary-end: <@rgb mixed(chosen.primary, blackOrWhiteOn(chosen.text), 0.15)/>;
    --on-primary: <@rgb chosen.text/>;
    --quiet-on-primary: <@rgb chosen.text/>;
    --accent-on-primary: <@rgb readable(chosen.accent, chosen.primary)/>;
    --ink: <@rgb readable(chosen.primary, chosen.tint)/>;
    --accent: <@rgb chosen.accent/>;
    --accent-ink: <@rgb readable(chosen.accent, chosen.tint)/>;
    --tint: <@rgb chosen.tint/>;
  }
  </#if>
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
<#function mixed color other share><#return (0..2)?map(at -> (color[at] + (other[at] - color[at]) * share)?round)></#function>
<#-- WCAG's relative luminance plus 0.05. A cubic stands in for sRGB's power of 2.4, and is within 0.002 of it. -->
<#function brightness color>
  <#local linear = color?map(part -> part / 255)?map(part -> part * part * (0.7 + 0.3 * part) + 0.002)>
  <#return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05>
</#function>
<#function blackOrWhiteOn ground><#return (brightness(ground) gt 0.229)?then([0, 0, 0], [255, 255, 255])></#function>
<#-- Darkens or lightens a colour until it stands out. Text needs 4.5; the rest is a margin for the cubic. -->
<#function readable color ground contrast=4.7>
  <#local end = blackOrWhiteOn(ground) behind = brightness(ground)>
  <#list 0..9 as step>
    <#local tried = mixed(color, end, step / 10) ratio = brightness(tried) / behind>
    <#if ratio gte contrast || ratio * contrast lte 1><#return tried></#if>
  </#list>
  <#return end>
</#function>
<#function palette>
  <#local primary = profileColor("primary", []) accent = profileColor("accent", primary)>
  <#if !accent?has_content><#return {}></#if>
  <#local primary = primary?has_content?then(primary, [18, 63, 71]) tint = mixed(primary, [255, 255, 255], 0.94)>
  <#return {"primary": primary, "accent": accent, "tint": tint, "text": blackOrWhiteOn(primary)}>
</#function>
<#macro rgb color>rgb(${color[0]?c}, ${color[1]?c}, ${color[2]?c})</#macro>
