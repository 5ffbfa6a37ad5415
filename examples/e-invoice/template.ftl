<#-- CRMS has computed every amount, and embeds the same invoice as XML. The two must say the same, so this template
     prints whatever the invoice holds, and adds up nothing but the subtotal that it carries from page to page. -->
<#assign seller = invoice.seller buyer = invoice.buyer totals = invoice.totals payment = invoice.payment!{}>
<#-- The profile gives only the logo and the colours. A tenant with a letterhead never gets the invented firm's logo. -->
<#assign isInvented = !(crms.tenant.letterhead!{})?values?filter(member -> member?has_content)?has_content
         logo = logoAddress()>

<#-- In self-billing the buyer writes to the seller, so "we" and "you" change places. -->
<#assign isSelfBilled = ["261", "389", "471", "473", "500", "501", "502", "527"]?seq_contains(invoice.typeCode)
         issuer = isSelfBilled?then(buyer, seller) addressee = isSelfBilled?then(seller, buyer)
         voice = isSelfBilled?then("asBuyer.", "asSeller.")>

<#-- The codes that the messages have words for. -->
<#assign types = ["261", "326", "381", "384", "386", "389", "875", "876", "877"]
         units = ["ANN", "C62", "DAY", "GRM", "H87", "HUR", "KGM", "KMT", "KWH", "LS", "LTR", "MIN", "MON", "MTK", "MTQ",
                  "MTR", "SET", "TNE", "WEE"]
         countries = ["AT", "BE", "BG", "CH", "CY", "CZ", "DE", "DK", "EE", "ES", "FI", "FR", "GB", "GR", "HR", "HU", "IE",
                      "IT", "LI", "LT", "LU", "LV", "MT", "NL", "NO", "PL", "PT", "RO", "SE", "SI", "SK", "US"]>

<#-- Not crms.money: it rounds a price to cents and yen to whole ones, and the XML does neither. -->
<#assign exact = "#,##0.00########" plain = "#,##0.##########" symbol = (invoice.currency == "EUR")?then("€", invoice.currency)>
<#function money amount><#return crms.t("money", amount?string(exact), symbol)></#function>
<#function percent number><#return crms.t("percent", number?string(plain))></#function>
<#function day iso><#return iso?date.iso?string.medium></#function>
<#function span period>
  <#if period.start?? && period.end??><#return day(period.start) + " – " + day(period.end)></#if>
  <#return period.start???then(crms.t("from", day(period.start)), crms.t("until", day(period.end)))>
</#function>
<#function unit code><#return units?seq_contains(code)?then(crms.t("unit." + code), code)></#function>
<#function taxed vat><#return ((vat.rate!0) gt 0)?then(percent(vat.rate), crms.t("category." + vat.category))></#function>
<#function grouped iban><#return iban?replace("(.{4})(?!$)", "$1 ", "r")></#function>
<#function postal address>
  <#local town = ((address.postCode!"") + " " + (address.city!""))?trim
          country = countries?seq_contains(address.country)?then(crms.t("country." + address.country), address.country)>
  <#return [address.line1!"", address.line2!"", address.line3!"", town, address.subdivision!"",
            (address.country == seller.address.country && address.country == buyer.address.country)?then("", country)]
           ?filter(line -> line != "")>
</#function>
<#function why adjustment kind>
  <#local reason = adjustment.reason!(crms.t(kind) + " " + adjustment.reasonCode)>
  <#if !adjustment.percent??><#return reason></#if>
  <#return crms.t("share", reason, percent(adjustment.percent), money(adjustment.baseAmount))>
</#function>
<#macro fact label value><#if value != ""><tr><th scope="row">${crms.t(label)}</th><td>${value}</td></tr></#if></#macro>
<#macro detail label value><#if value != ""><p>${crms.t(label)}: ${value}</p></#if></#macro>
<#macro sum label amount class=""><tr class="${class}"><th scope="row">${label}</th><td class="figure">${money(amount)}</td></tr></#macro>

<#assign family = isSelfBilled?then(invoice.isCreditNote?then("261", "389"), invoice.isCreditNote?then("381", "380"))
         type = types?seq_contains(invoice.typeCode)?then(invoice.typeCode, family)
         title = crms.t("type." + type) + " " + invoice.number
         account = (payment.accounts[0])!{}
         isTransfer = ["30", "58"]?seq_contains(payment.meansCode!"")
         isCollecting = !invoice.isCreditNote && !isSelfBilled>

<!DOCTYPE html>
<html lang="${crms.language}">
<head>
<meta charset="utf-8">
<title>${title}</title>
<meta name="author" content="${issuer.name}">
<#-- The invoice's values stand in elements and not in the style sheet, so that it is compiled once for a tenant. -->
<style>
  :root { --ink: #123f47; --accent: #f2a93b }
  <@profileColors/>
  /* DIN 5008, form B. Lengths on the first page are measured from the paper's edge, less these margins. */
  @page {
    size: A4;
    margin: 25mm 20mm 37mm 25mm;
    @top-left { content: string(title); padding-bottom: 3mm; font: 8.5pt Arial, sans-serif; vertical-align: bottom }
    @top-right { content: string(brought, first); padding-bottom: 3mm; font: bold 8.5pt Arial, sans-serif; vertical-align: bottom }
    @bottom-center { content: element(footer); width: 100%; vertical-align: top }
  }
  @page :first {
    @top-left { content: none }
    @top-right { content: none }
  }
  @media print {
    footer { position: running(footer) }
    .onward { display: flex; justify-content: space-between; height: 7mm; padding-top: 2mm; font-size: 8.5pt }
    .onward::before { content: "${crms.t("page")} " counter(page) " ${crms.t("of")} " counter(pages); color: #55676b }
    .onward::after { content: string(carried, last); font-weight: bold }
    /* Two marks for folding, 105 and 210 mm from the top, and one for punching. */
    .marks { position: fixed; top: 80mm; left: -20mm; width: 4mm; height: 105mm; border: solid #8a9a9d; border-width: 0.3pt 0 }
    .marks::before { content: ""; display: block; width: 6mm; height: 43.5mm; border-bottom: 0.3pt solid #8a9a9d }
  }
  @media screen {
    body { display: flex; flex-direction: column; max-width: 165mm; padding: 25mm 6mm 10mm }
    footer { order: 1; margin-top: 12mm }
  }

  body { margin: 0 auto; font: 9.5pt/1.35 Arial, sans-serif; color: #1b2a2d; overflow-wrap: anywhere }
  h1, p { margin: 0 }
  table { border-collapse: collapse }
  th, td { padding: 0; text-align: left; vertical-align: top; font-weight: normal }
  th { overflow-wrap: normal }
  .figure { text-align: right; white-space: nowrap }

  header { display: flex; align-items: center; height: 30mm; margin-top: -15mm }
  header img { flex: none; max-width: 60mm; height: 15mm; object-fit: contain; margin-right: 4.5mm }
  header p { font: 20pt/1.1 "Times New Roman", serif; color: var(--ink) }

  /* The address field starts 45 mm from the top, and the block of facts at 50 mm and 125 mm from the left. */
  .letter { display: flex; align-items: flex-start; min-height: 45mm; margin-top: 5mm }
  .window { flex: none; width: 80mm; margin-right: 20mm; font-size: 10pt; line-height: 4.5mm }
  .sender { display: flex; align-items: flex-end; height: 16.7mm; margin-bottom: 1mm; font-size: 7pt; line-height: 1.2 }
  .facts { width: 65mm; margin-top: 5mm; font-size: 8.5pt }
  .facts th, .bank th { padding-right: 3mm; color: #55676b; white-space: nowrap }
  .facts td { width: 100% }

  h1 { margin: 8.5mm 0 3mm; font: 20pt/1.1 "Times New Roman", serif; color: var(--ink); string-set: title content() }
  .remarks p, .terms p { margin-bottom: 1.5mm }

  .lines { width: 100% }
  .lines th, .lines td { padding: 1.5mm 0 1.5mm 4mm; border-bottom: 0.5pt solid #d9e2e3 }
  .lines th { border-bottom: 1pt solid var(--ink); font-size: 8.5pt; font-weight: bold; color: var(--ink) }
  .lines th:first-child, .lines td:first-child { padding-left: 0; white-space: nowrap }
  .lines td:nth-child(2) { width: 100% }
  .lines p { font-size: 8.5pt; color: #55676b }
  /* The second value of "brought" is for a page on which no line starts, because a long one runs through it. */
  .lines tbody tr {
    break-inside: avoid;
    string-set: brought attr(data-brought), brought attr(data-carried), carried attr(data-carried);
  }

  /* The totals never stand on a page without a line. */
  .closing { padding-top: 2mm; break-before: avoid; string-set: brought attr(data-brought), brought "", carried "" }
  .totals { min-width: 80mm; max-width: 125mm; margin: 0 0 4mm auto; break-inside: avoid }
  .totals th, .totals td { padding: 0.5mm 0 }
  .totals td { padding-left: 6mm }
  .totals .ruled th, .totals .ruled td { border-top: 0.5pt solid #d9e2e3 }
  .totals .due th, .totals .due td { padding-top: 1.2mm; border-top: 1.5pt solid var(--accent); font-size: 11pt; font-weight: bold }

  .payment { display: flex; align-items: center; break-inside: avoid }
  .terms { flex: 1 }
  .bank { font-size: 8.5pt }
  .code { flex: none; margin-left: 6mm; font-size: 7pt; text-align: center; color: #55676b }
  .code svg { display: block; margin: 0 auto }

  .firm { display: flex; justify-content: space-between; gap: 4mm; padding-top: 2mm; border-top: 0.5pt solid #d9e2e3 }
  .firm p { font-size: 7pt; line-height: 1.35; text-align: left; color: #55676b }
</style>
</head>
<body>

<footer>
  <div class="onward"></div>
  <div class="firm">
    <p>${issuer.name}<#list postal(issuer.address) as line><br>${line}</#list></p>
    <p>
      <#if issuer.vatId??>${crms.t("vatId")} ${issuer.vatId}<br></#if>
      <#if issuer.taxNumber??>${crms.t("taxNumber")} ${issuer.taxNumber}<br></#if>
      ${(issuer.electronicAddress.id)!}
    </p>
    <p><#if issuer.legalRegistration??>${issuer.legalRegistration.id}<br></#if>${crms.lines(issuer.legalInformation!"")}</p>
    <#if account.iban?? && isCollecting && !invoice.payee??>
      <p>IBAN ${grouped(account.iban)}<#if account.bic??><br>BIC ${account.bic}</#if></p>
    </#if>
  </div>
</footer>
<div class="marks"></div>

<header>
  <#if logo != ""><img src="${logo}" alt="Logo"></#if>
  <p>${issuer.tradingName!issuer.name}</p>
</header>

<div class="letter">
  <div class="window">
    <p class="sender">${([issuer.name] + postal(issuer.address))?join(" · ")}</p>
    <p>
      ${addressee.name}
      <#if addressee.tradingName??><br>${addressee.tradingName}</#if>
      <#if (addressee.contact.name)??><br>${addressee.contact.name}</#if>
      <#list postal(addressee.address) as line><br>${line}</#list>
    </p>
  </div>
  <table class="facts">
    <@fact "date" day(invoice.issueDate)/>
    <#if (invoice.delivery.date)??><@fact "delivered" day(invoice.delivery.date)/></#if>
    <#if invoice.period??><@fact "period" span(invoice.period)/></#if>
    <#if invoice.taxPointDate??><@fact "taxPoint" day(invoice.taxPointDate)/></#if>
    <@fact "customer", (buyer.identifier.id)!""/>
    <@fact "yourVatId" addressee.vatId!""/>
    <@fact "yourTaxNumber" addressee.taxNumber!""/>
    <#list ["buyerReference", "purchaseOrderReference", "salesOrderReference"] as reference>
      <@fact voice + reference invoice[reference]!""/>
    </#list>
    <#list ["contractReference", "projectReference", "tenderReference", "despatchAdviceReference",
            "receivingAdviceReference", "accountingReference"] as reference>
      <@fact reference invoice[reference]!""/>
    </#list>
    <@fact "object", (invoice.invoicedObject.id)!""/>
    <@fact "supplier" seller.identifiers?map(one -> one.id)?join(", ")/>
    <#list ["name", "phone", "email"] as way><@fact "contact." + way, (issuer.contact[way])!""/></#list>
  </table>
</div>

<h1>${title}</h1>
<div class="remarks">
  <#list invoice.precedingInvoices as earlier>
    <p>${earlier.issueDate???then(crms.t("precedingOf", earlier.number, day(earlier.issueDate)), crms.t("preceding", earlier.number))}</p>
  </#list>
  <#assign recipient = invoice.delivery!{}>
  <@detail "deliveredTo", ([recipient.name!""] + recipient.address???then(postal(recipient.address), []))?filter(part -> part != "")?join(", ")/>
  <#list invoice.notes as note><p>${crms.lines(note.text)}</p></#list>
</div>

<table class="lines">
  <thead>
    <tr>
      <th>${crms.t("position")}</th>
      <th>${crms.t("description")}</th>
      <#list ["quantity", "price", "vat", "amount"] as column><th class="figure">${crms.t(column)}</th></#list>
    </tr>
  </thead>
  <tbody>
    <#assign subtotal = 0 brought = "">
    <#list invoice.lines as line>
      <#assign subtotal += line.netAmount carried = crms.t("carried", money(subtotal))>
      <tr data-brought="${brought}" data-carried="${carried}">
        <#assign brought = carried>
        <td>${line.id}</td>
        <td>
          <b>${line.name}</b>
          <#if line.description??><p>${crms.lines(line.description)}</p></#if>
          <#if line.note??><p>${crms.lines(line.note)}</p></#if>
          <#list line.attributes as attribute><p>${attribute.name}: ${attribute.value}</p></#list>
          <#list ["sellerItemId", "buyerItemId"] as name>
            <#if line[name]??><@detail voice + name line[name]/></#if>
          </#list>
          <#list ["orderLine", "accountingReference", "originCountry"] as name>
            <#if line[name]??><@detail name line[name]/></#if>
          </#list>
          <#if line.standardItemId??><@detail "standardItemId" line.standardItemId.id/></#if>
          <#if line.invoicedObject??><@detail "object" line.invoicedObject.id/></#if>
          <#list line.classifications as class><p>${class.scheme}: ${class.id}</p></#list>
          <#if line.period??><@detail "period" span(line.period)/></#if>
          <#if line.priceDiscount??><@detail "listPrice" money(line.listPrice)/></#if>
          <#list line.allowances as one><p>${why(one, "allowance")}: ${money(-one.amount)}</p></#list>
          <#list line.charges as one><p>${why(one, "charge")}: ${money(one.amount)}</p></#list>
        </td>
        <td class="figure">${line.quantity?string(plain)} ${unit(line.unit)}</td>
        <td class="figure">
          ${money(line.price)}
          <#if (line.baseQuantity!1) != 1><p>${crms.t("per", line.baseQuantity?string(plain), unit(line.unit))}</p></#if>
        </td>
        <td class="figure">${taxed(line.vat)}</td>
        <td class="figure">${money(line.netAmount)}</td>
      </tr>
    </#list>
  </tbody>
</table>

<div class="closing" data-brought="${brought}">
  <table class="totals">
    <#assign isAdjusted = invoice.allowances?has_content || invoice.charges?has_content
             isSettled = totals.prepaid?? || totals.rounding??>
    <#if isAdjusted><@sum crms.t("lines") totals.lines/></#if>
    <#list invoice.allowances as one><@sum why(one, "allowance") + " (" + taxed(one.vat) + ")", -one.amount/></#list>
    <#list invoice.charges as one><@sum why(one, "charge") + " (" + taxed(one.vat) + ")", one.amount/></#list>
    <@sum crms.t("net") totals.net isAdjusted?then("ruled", "")/>
    <#list invoice.vatBreakdown as vat>
      <@sum crms.t(((vat.rate!0) gt 0)?then("vatOn", "noVatOn"), taxed(vat), money(vat.taxableAmount)) vat.taxAmount/>
    </#list>
    <@sum crms.t("gross") totals.gross isSettled?then("ruled", "due")/>
    <#if totals.prepaid??><@sum crms.t("prepaid"), -totals.prepaid/></#if>
    <#if totals.rounding??><@sum crms.t("rounding") totals.rounding/></#if>
    <#if isSettled><@sum crms.t("due") totals.due "due"/></#if>
  </table>

  <div class="remarks">
    <#list invoice.vatBreakdown as vat>
      <#-- German law prescribes the words for a reverse charge, so they stand beside any reason. -->
      <#if vat.category == "AE" || vat.exemptionCode?? && !vat.exemptionReason??>
        <p>${crms.t("exemption." + vat.category, vat.exemptionCode!"")}</p>
      </#if>
      <#if vat.exemptionReason??><p>${crms.lines(vat.exemptionReason)}</p></#if>
    </#list>
    <#if invoice.vatCurrency??>
      <@detail "vat" crms.t("money", totals.vatInVatCurrency?string(exact), invoice.vatCurrency)/>
    </#if>
    <#if invoice.taxRepresentative??>
      <#assign agent = invoice.taxRepresentative>
      <@detail "taxRepresentative", ([agent.name] + postal(agent.address) + [agent.vatId])?join(", ")/>
    </#if>
    <#list invoice.supportingDocuments as document>
      <@detail "enclosure", [document.id, document.description!"", document.attachment!"", document.url!""]?filter(part -> part != "")?join(", ")/>
    </#list>
  </div>

  <div class="payment">
    <div class="terms">
      <#assign way = payment.directDebit???then("debit", isTransfer?then("transfer", "pay"))>
      <#if invoice.isCreditNote || totals.due lt 0>
        <p>${crms.t(voice + (invoice.isCreditNote && totals.due lt 0)?then("pay", "credited"), money(totals.due?abs))}</p>
      <#elseif totals.due == 0>
        <p>${crms.t(voice + "paid")}</p>
      <#elseif invoice.dueDate??>
        <p>${crms.t(voice + way + "By", money(totals.due), day(invoice.dueDate))}</p>
      <#else>
        <p>${crms.t(voice + way, money(totals.due))}</p>
      </#if>
      <#list payment.cashDiscounts![] as discount>
        <p>${crms.t(isCollecting?then("cashDiscount", "cashDiscountTaken"), day(discount.date), percent(discount.percent),
                    money(discount.amount), money(discount.due))}</p>
      </#list>
      <#if payment.terms??><p>${crms.lines(payment.terms)}</p></#if>
      <table class="bank">
        <@fact "means" payment.meansText!""/>
        <@fact "payee", (invoice.payee.name)!""/>
        <#list payment.accounts![] as one>
          <@fact "holder" one.name!""/>
          <@fact one.iban???then("iban", "account") one.iban???then(grouped(one.iban), one.number)/>
          <@fact "bic" one.bic!""/>
        </#list>
        <@fact "card", (payment.card.number)!""/>
        <#if (payment.directDebit.iban)??><@fact voice + "debited" grouped(payment.directDebit.iban)/></#if>
        <@fact "mandate", (payment.directDebit.mandate)!""/>
        <@fact "creditorId", (payment.directDebit.creditorId)!""/>
        <@fact "reference" payment.reference!""/>
      </table>
    </div>
    <#-- A GiroCode holds less than an invoice may: 331 bytes, and no account outside the EEA without its BIC. The
         invoice is whole without it, so it is left out where it cannot be made. -->
    <#if isCollecting && isTransfer && invoice.currency == "EUR" && totals.due gt 0 && account.iban??>
      <#attempt>
        <div class="code">
          ${crms.girocode({
            "name": (account.name!(invoice.payee.name)!seller.name)?truncate_c(70, ""), "iban": account.iban,
            "bic": account.bic!"", "amount": totals.due, "text": payment.reference!invoice.number, "width": 26
          })}
          ${crms.t("scan")}
        </div>
      <#recover>
      </#attempt>
    </#if>
  </div>
</div>

</body>
</html>

<#-- The rest reads the tenant's profile, as every example does. A template for one firm can do without it. -->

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
