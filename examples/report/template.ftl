<#-- The firm is the letterhead in the tenant's profile. The invented one stands in only if there is none. -->
<#assign own = letterhead() isInvented = !own?has_content logo = logoAddress()>
<#assign firm = isInvented?then({
  "brand": "Lumen & Lark", "name": "Lumen & Lark GmbH"
}, own)>
<#assign colors = chartColors(palette())>

<#function sum numbers>
  <#local total = 0>
  <#list numbers as number><#local total += number></#list>
  <#return total>
</#function>
<#function money amount><#return crms.money(amount, currency)></#function>
<#function share part whole>
  <#return (whole == 0)?then("–", crms.t("percent", (100 * part / whole)?string("0.0")))>
</#function>
<#function change now before>
  <#return (before == 0)?then("–", crms.t("percent", (100 * (now - before) / before)?string("+0.0;-0.0")))>
</#function>

<#assign
  thisYear = year?c lastYear = (year - 1)?c title = crms.t("title", thisYear)
  revenue = sum(months?map(month -> month.revenue)) previous = sum(months?map(month -> month.previous))
  profit = revenue - sum(months?map(month -> month.costs)) orders = sum(months?map(month -> month.orders))
  firstDays = (1..12)?map(number -> "${thisYear}-${number?c?left_pad(2, '0')}-01"?date.iso)
  shortNames = firstDays?map(day -> day?string("LLL"))
  results = months?map(month -> month.revenue - month.costs)
  rankedProducts = products?sort_by("revenue")?reverse rankedRegions = regions?sort_by("revenue")?reverse
  productTotal = sum(products?map(product -> product.revenue))
  chapters = ["overview", "result", "products", "regions", "figures"]
>
<#function monthOf values value><#return firstDays[values?seq_index_of(value)]?string("LLLL")></#function>
<#macro chapter name>
  <section id="${name}">
    <h2><span>${chapters?seq_index_of(name) + 1}</span> ${crms.t(name + ".title")}</h2>
    <#nested>
  </section>
</#macro>
<#macro figure name chart>
  <figure>
    <figcaption>${crms.t(name + ".chart")}</figcaption>
    ${crms.chart({"colors": colors, "currency": currency, "width": 166} + chart)}
  </figure>
</#macro>

<!DOCTYPE html>
<html lang="${crms.language}">
<head>
<meta charset="utf-8">
<title>${title}</title>
<meta name="author" content="${firm.name}">
<style>
  :root {
    --primary: #123f47; --on-primary: #fff; --accent-on-primary: #f7c572; --ink: #123f47;
    --accent: #f2a93b; --accent-ink: #b36b00; --tint: #f1f6f6;
  }
  <@profileColors/>
  @page {
    size: A4;
    margin: 26mm 22mm 24mm;
    @top-left { content: "${firm.brand}"; font: bold 8pt Arial, sans-serif; color: var(--ink) }
    @top-right { content: "${title}"; font: 8pt Arial, sans-serif; color: #5d6f73 }
    @bottom-right { content: counter(page); font: 8pt Arial, sans-serif; color: #5d6f73 }
  }
  @page :first {
    margin-top: 0;
    @top-left { content: none }
    @top-right { content: none }
    @bottom-right { content: none }
  }

  body { margin: 0; font: 10pt/1.45 Arial, sans-serif; color: #1b2a2d }
  p { margin: 0 0 3mm }
  h2 { margin: 0 0 3mm; font: 19pt/1.2 "Times New Roman", serif; color: var(--ink) }
  h2 span { margin-right: 2mm; color: var(--accent-ink) }
  section { margin-bottom: 11mm; break-inside: avoid }
  figure { margin: 5mm 0 0; break-inside: avoid }
  figcaption { margin-bottom: 2.5mm; font-size: 9pt; font-weight: bold; color: var(--ink) }

  .cover { margin: 0 -22mm; padding: 24mm 22mm 22mm; background: var(--primary); color: var(--on-primary) }
  .brand { display: flex; align-items: center; gap: 4mm; font: 18pt "Times New Roman", serif }
  .brand img { flex: none; max-width: 60mm; height: 15mm; object-fit: contain }
  /* A logo is drawn for white paper, and often in the very colour of the cover. */
  .plate { padding: 2mm; border-radius: 2mm; background: #fff }
  h1 { margin: 48mm 0 3mm; font: 40pt/1.1 "Times New Roman", serif }
  .cover .subtitle { margin: 0; font-size: 12pt; color: var(--accent-on-primary) }
  .keys { display: flex; gap: 4mm; margin: 14mm 0 16mm }
  .keys div { flex: 1; padding: 4.5mm 5mm; border-radius: 3mm; background: var(--tint) }
  .keys dt, .keys dd { margin: 0; font-size: 8.5pt; color: #52666a }
  .keys dt + dd { font-size: 16pt; font-weight: bold; color: var(--ink); white-space: nowrap }
  nav { break-after: page }
  nav ol { margin: 0; padding-left: 7mm; font-size: 11pt; line-height: 2 }
  nav li::marker { color: var(--accent-ink) }
  nav a { color: inherit; text-decoration: none }
  nav a::after { content: " " leader(".") " " target-counter(attr(href), page) }

  table { width: 100%; margin-top: 4mm; border-collapse: collapse; font-size: 9pt }
  th, td { padding: 1.5mm 0 1.5mm 4mm; border-bottom: 0.5pt solid #d9e2e3; text-align: right; font-weight: normal }
  th:first-child { padding-left: 0; text-align: left }
  thead th { border-bottom: 1pt solid var(--ink); font-weight: bold; color: var(--ink) }
  .total > * { border-top: 1.5pt solid var(--accent); border-bottom: 0; font-weight: bold; color: var(--ink) }

  @media screen {
    body { max-width: 166mm; margin: 0 auto; padding: 0 22mm }
    nav { margin-bottom: 16mm }
  }
</style>
</head>
<body>

<header class="cover">
  <p class="brand"><#if logo != ""><img src="${logo}"<#if crms.tenant.logo?has_content> class="plate"</#if> alt=""></#if>${firm.brand}</p>
  <h1>${title}</h1>
  <p class="subtitle">${crms.t("subtitle", date?date.iso?string.long)}</p>
</header>

<dl class="keys">
  <div>
    <dt>${crms.t("revenue")}</dt><dd>${money(revenue)}</dd>
    <dd>${crms.t("against", change(revenue, previous), lastYear)}</dd>
  </div>
  <div>
    <dt>${crms.t("profit")}</dt><dd>${money(profit)}</dd>
    <dd>${crms.t("margin", share(profit, revenue))}</dd>
  </div>
  <div>
    <dt>${crms.t("orders")}</dt><dd>${orders}</dd>
    <#if orders gt 0><dd>${crms.t("average", money(revenue / orders))}</dd></#if>
  </div>
</dl>

<nav>
  <h2>${crms.t("contents")}</h2>
  <ol><#list chapters as name><li><a href="#${name}">${crms.t(name + ".title")}</a></li></#list></ol>
</nav>

<main>
<@chapter "overview">
  <#assign revenues = months?map(month -> month.revenue)>
  <p>${crms.t("overview.text", {
    "year": thisYear, "revenue": money(revenue), "previous": money(previous), "change": change(revenue, previous),
    "best": monthOf(revenues, revenues?max), "most": money(revenues?max), "worst": monthOf(revenues, revenues?min)
  })}</p>
  <@figure "overview" {
    "type": "line", "labels": shortNames, "height": 78,
    "series": [
      {"name": thisYear, "values": revenues},
      {"name": lastYear, "values": months?map(month -> month.previous)}
    ]
  }/>
</@chapter>

<@chapter "result">
  <p>
    ${crms.t("result.text", {"profit": money(profit), "margin": share(profit, revenue)})}
    ${crms.t("result.losses", results?filter(result -> result lt 0)?size)}
  </p>
  <@figure "result" {"type": "bar", "labels": shortNames, "values": results, "height": 72}/>
</@chapter>

<@chapter "products">
  <#assign first = rankedProducts?first>
  <p>${crms.t("products.text", first.name, money(first.revenue), share(first.revenue, productTotal))}</p>
  <@figure "products" {
    "type": "pie", "labels": rankedProducts?map(product -> product.name), "height": 60,
    "values": rankedProducts?map(product -> product.revenue)
  }/>
</@chapter>

<@chapter "regions">
  <#assign first = rankedRegions?first>
  <p>${crms.t("regions.text", first.name, money(first.revenue), change(first.revenue, first.previous))}</p>
  <@figure "regions" {
    "type": "bar", "horizontal": true, "labels": rankedRegions?map(region -> region.name),
    "series": [
      {"name": thisYear, "values": rankedRegions?map(region -> region.revenue)},
      {"name": lastYear, "values": rankedRegions?map(region -> region.previous)}
    ]
  }/>
</@chapter>

<#macro cells revenue previous profit orders>
  <td>${orders}</td><td>${money(revenue)}</td><td>${money(previous)}</td>
  <td>${change(revenue, previous)}</td><td>${money(profit)}</td>
</#macro>
<@chapter "figures">
  <p>${crms.t("figures.text")}</p>
  <table>
    <thead>
      <tr>
        <th>${crms.t("month")}</th><th>${crms.t("orders")}</th>
        <th>${crms.t("revenue")} ${thisYear}</th><th>${crms.t("revenue")} ${lastYear}</th>
        <th>${crms.t("change")}</th><th>${crms.t("profit")}</th>
      </tr>
    </thead>
    <tbody>
      <#list months as month>
        <tr>
          <th scope="row">${firstDays[month?index]?string("LLLL")}</th>
          <@cells month.revenue month.previous results[month?index] month.orders/>
        </tr>
      </#list>
      <tr class="total"><th scope="row">${crms.t("total")}</th><@cells revenue previous profit orders/></tr>
    </tbody>
  </table>
</@chapter>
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
<#function chartColors chosen>
  <#if !chosen?has_content><#return ["#1d6670", "#f2a93b", "#8fc1c6", "#a8503c", "#123f47", "#c9d3d4"]></#if>
  <#local hex = "0123456789abcdef" paper = [255, 255, 255]>
  <#local pair = [readable(chosen.primary, paper, 3), readable(chosen.accent, paper, 1.5)]
    ?map(color -> "#" + color?map(part -> hex[(part / 16)?floor] + hex[part % 16])?join(""))>
  <#return (chosen.primary?join(",") == chosen.accent?join(","))?then([pair[0]], pair) + ["#b4bcbe"]>
</#function>
