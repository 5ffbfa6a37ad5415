<#-- The firm is the letterhead in the tenant's profile. The invented one stands in only if there is none. -->
<#assign own = letterhead() isInvented = !own?has_content logo = logoAddress()>
<#assign firm = isInvented?then({
  "brand": "Lumen & Lark", "name": "Lumen & Lark GmbH", "street": "Speicherhof 7", "town": "20457 Hamburg",
  "phone": "+49 40 66969-100", "email": "hello@lumen-lark.example",
  "bank": "Hansebank Hamburg", "iban": "DE89 3704 0044 0532 0130 00", "bic": "COBADEFFXXX",
  "directors": "Mara Lindqvist", "register": "Amtsgericht Hamburg, HRB 000000", "vatId": "DE000000000"
}, own)>
<#function day iso><#return iso?date.iso?string.long></#function>
<#function short iso><#return iso?date.iso?string.medium></#function>
<#function money amount><#return crms.money(amount, currency)></#function>

<#assign stage = "stage" + level?c total = (fee!0) + (interest!0)>
<#list invoices as invoice><#assign total += invoice.amount - (invoice.paid!0)></#list>
<#if total lte 0><#stop "Nothing is outstanding, so there is nothing to remind of"></#if>
<#-- A transfer's text holds 140 characters. The customer's number stands in for a longer list. -->
<#assign reference = invoices?map(invoice -> invoice.number)?join(", ")>
<#if reference?length gt 140><#assign reference = crms.t("customer") + " " + customer.number></#if>
<#function joined parts separator><#return parts?filter(part -> part?has_content)?join(separator)></#function>
<#function labelled label value><#return value?has_content?then(label + " " + value, "")></#function>
<#macro lines parts>${crms.lines(joined(parts, "\n"))}</#macro>

<!DOCTYPE html>
<html lang="${crms.language}">
<head>
<meta charset="utf-8">
<title>${crms.t(stage + ".title")}</title>
<meta name="author" content="${firm.name}">
<link rel="stylesheet" href="asset:letterhead.css">
<style>
  :root { --tint: #f1f6f6 }
  <@profileColors/>
  @page {
    @top-left { content: "${crms.t(stage + ".title")} · ${day(date)}"; font: 8pt Arial, sans-serif; color: #5d6f73 }
    @top-right {
      content: "${crms.t("page")} " counter(page) " ${crms.t("of")} " counter(pages);
      font: 8pt Arial, sans-serif; color: #5d6f73;
    }
  }
  @page :first {
    @top-left { content: none }
    @top-right { content: none }
  }
  h1 { margin-bottom: 12.5pt }
  .payment {
    display: flex; justify-content: space-between; align-items: center; gap: 5mm; margin-bottom: 12.5pt;
    padding: 2.5mm 2.5mm 2.5mm 5mm; border-radius: 3mm; background: var(--tint); font-size: 9pt; break-inside: avoid;
  }
  .payment th { padding-right: 4mm; color: #5d6f73; white-space: nowrap }
  .scan { display: flex; align-items: center; gap: 3mm; flex: none }
  .scan p { width: 24mm; margin: 0; font-size: 8pt; line-height: 10pt; text-align: right }
  .closing { break-inside: avoid }
  .closing p:last-child { margin: 0 }
</style>
</head>
<body>

<footer>
  <div>
    <p><b>${firm.name}</b><br><@lines [joined([firm.street!, firm.town!], ", "), joined([firm.phone!, firm.email!], " · ")]/></p>
    <p><@lines [firm.bank!, labelled("IBAN", firm.iban!), labelled("BIC", firm.bic!)]/></p>
    <p><@lines [
      labelled(crms.t("directors") + ":", firm.directors!), firm.register!, labelled(crms.t("vatId"), firm.vatId!)
    ]/></p>
  </div>
</footer>
<div class="mark upper"></div><div class="mark punch"></div><div class="mark lower"></div>

<header>
  <#if logo != ""><img src="${logo}" alt=""></#if>
  <div><p class="name">${firm.brand}</p><#if isInvented><p class="quiet">${crms.t("tagline")}</p></#if></div>
</header>

<div class="head">
  <div class="field">
    <div class="notes">
      <p class="sender quiet">${joined([firm.name, firm.street!, firm.town!], " · ")}</p>
    </div>
    <p><#list customer.address as line>${line}<#sep><br></#list></p>
  </div>
  <div class="information">
    <table>
      <#list {
        "customer": customer.number, "contact": contact.name, "phone": contact.phone!"", "email": contact.email!"",
        "date": day(date)
      } as key, value>
        <#if value?has_content><tr><th scope="row">${crms.t(key)}</th><td>${value}</td></tr></#if>
      </#list>
    </table>
  </div>
</div>

<main>
  <h1>${crms.t(stage + ".title")}</h1>
  <p>${salutation?has_content?then(salutation, crms.t("salutation"))}</p>
  <p>${crms.t(stage + ".opening", invoices?size)}</p>

  <table class="list">
    <thead>
      <tr>
        <#list ["invoice", "date", "due"] as column><th>${crms.t(column)}</th></#list>
        <#list ["amount", "paid", "open"] as column><th class="figure">${crms.t(column)}</th></#list>
      </tr>
    </thead>
    <tbody>
      <#list invoices as invoice>
        <tr>
          <th scope="row">${invoice.number}</th>
          <td>${short(invoice.date)}</td>
          <td>${short(invoice.due)}</td>
          <td class="figure">${money(invoice.amount)}</td>
          <td class="figure quiet">${((invoice.paid!0) == 0)?then("–", money(invoice.paid))}</td>
          <td class="figure">${money(invoice.amount - (invoice.paid!0))}</td>
        </tr>
      </#list>
      <#list {"interest": interest!0, "fee": fee!0} as key, amount>
        <#if amount gt 0>
          <tr><th scope="row" colspan="5">${crms.t(key)}</th><td class="figure">${money(amount)}</td></tr>
        </#if>
      </#list>
      <tr class="total">
        <th scope="row" colspan="5">${crms.t("total")}</th><td class="figure">${money(total)}</td>
      </tr>
    </tbody>
  </table>

  <p>${crms.t(stage + ".request", money(total), day(deadline))}</p>
  <div class="payment">
    <table>
      <tr><th scope="row">${crms.t("payee")}</th><td>${firm.name}</td></tr>
      <#if firm.iban??><tr><th scope="row">IBAN</th><td>${firm.iban}</td></tr></#if>
      <tr><th scope="row">${crms.t("amount")}</th><td><b>${money(total)}</b></td></tr>
      <tr><th scope="row">${crms.t("reference")}</th><td>${reference}</td></tr>
    </table>
    <#if currency == "EUR" && firm.iban??>
      <div class="scan">
        <p class="quiet">${crms.t("scan")}</p>
        ${crms.girocode({
          "name": firm.name?truncate_c(70, ""), "iban": firm.iban, "bic": firm.bic!"", "amount": total,
          "text": reference, "width": 25
        })}
      </div>
    </#if>
  </div>

  <div class="closing">
    <p>${crms.t("crossed")}</p>
    <p>${crms.t("closing")}<br>${contact.name}</p>
  </div>
</main>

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
  <#local primary = profileColor("primary", []) accent = profileColor("accent", primary)>
  <#if primary?has_content>:root { --ink: <@rgb darkened(primary)/>; --tint: color-mix(in srgb, <@rgb primary/> 6%, white) }</#if>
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
