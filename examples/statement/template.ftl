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

<#-- An amount above zero is owed by the customer. -->
<#assign debits = 0 credits = 0>
<#list entries as entry>
  <#if entry.amount gt 0><#assign debits += entry.amount><#else><#assign credits -= entry.amount></#if>
</#list>
<#assign closing = opening + debits - credits title = crms.t("title", day(from), day(to))>
<#function joined parts separator><#return parts?filter(part -> part?has_content)?join(separator)></#function>
<#function labelled label value><#return value?has_content?then(label + " " + value, "")></#function>
<#macro lines parts>${crms.lines(joined(parts, "\n"))}</#macro>

<!DOCTYPE html>
<html lang="${crms.language}">
<head>
<meta charset="utf-8">
<title>${title}</title>
<meta name="author" content="${firm.name}">
<link rel="stylesheet" href="asset:letterhead.css">
<style>
  :root { --primary: #123f47; --on-primary: #fff; --accent-on-primary: #f7c572; --tint: #f1f6f6 }
  <@profileColors/>
  @page {
    @top-left { content: "${title}"; font: 8pt Arial, sans-serif; color: #5d6f73 }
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
  .summary { display: flex; gap: 3mm; margin: 0 0 6mm }
  .summary div { flex: 1; padding: 3mm 4mm; border-radius: 2.5mm; background: var(--tint) }
  .summary dt { font-size: 8pt; color: #5d6f73 }
  .summary dd { margin: 1mm 0 0; font-size: 11.5pt; font-weight: bold; white-space: nowrap }
  .summary div:last-child { background: var(--primary); color: var(--on-primary) }
  .summary div:last-child dt { color: var(--accent-on-primary) }
  .list .day { white-space: nowrap }
  .list .text { overflow-wrap: anywhere }
  .notice { break-inside: avoid }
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
        "customer": customer.number, "statement": number, "contact": contact.name, "phone": contact.phone!"",
        "email": contact.email!"", "date": day(date)
      } as key, value>
        <#if value?has_content><tr><th scope="row">${crms.t(key)}</th><td>${value}</td></tr></#if>
      </#list>
    </table>
  </div>
</div>

<main>
  <h1>${title}</h1>
  <dl class="summary">
    <#list {"opening": opening, "debits": debits, "credits": credits, "closing": closing} as key, amount>
      <div><dt>${crms.t(key)}</dt><dd>${money(amount)}</dd></div>
    </#list>
  </dl>

  <table class="list">
    <thead>
      <tr>
        <#list ["date", "entry", "document"] as column><th>${crms.t(column)}</th></#list>
        <#list ["debit", "credit", "balance"] as column><th class="figure">${crms.t(column)}</th></#list>
      </tr>
    </thead>
    <tbody>
      <#assign balance = opening>
      <tr>
        <td class="day">${short(from)}</td>
        <th scope="row" colspan="4">${crms.t("opening")}</th>
        <td class="figure">${money(balance)}</td>
      </tr>
      <#list entries?sort_by("date") as entry>
        <#assign balance += entry.amount>
        <tr>
          <td class="day">${short(entry.date)}</td>
          <td class="text">
            ${crms.t("kinds." + entry.kind)}<#if entry.text?has_content> <span class="quiet">· ${entry.text}</span></#if>
          </td>
          <td>${entry.document!}</td>
          <td class="figure"><#if entry.amount gt 0>${money(entry.amount)}</#if></td>
          <td class="figure"><#if entry.amount lte 0>${money(-entry.amount)}</#if></td>
          <td class="figure">${money(balance)}</td>
        </tr>
      </#list>
      <tr class="total">
        <td class="day">${short(to)}</td>
        <th scope="row" colspan="2">${crms.t("closing")}</th>
        <#list [debits, credits, closing] as amount><td class="figure">${money(amount)}</td></#list>
      </tr>
    </tbody>
  </table>

  <div class="notice">
    <p>${crms.t((closing gt 0)?then("owed", (closing lt 0)?then("overpaid", "settled")), money(closing?abs))}</p>
    <p>${crms.t("check")}</p>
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
  <#local chosen = palette()>
  <#if chosen?has_content>
  :root {
    --primary: <@rgb chosen.primary/>;
    --on-primary: <@rgb chosen.text/>;
    --accent-on-primary: <@rgb readable(chosen.accent, chosen.primary)/>;
    --ink: <@rgb readable(chosen.primary, chosen.tint)/>;
    --accent: <@rgb chosen.accent/>;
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
