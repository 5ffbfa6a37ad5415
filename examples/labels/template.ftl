<#-- The firm is the letterhead in the tenant's profile. The invented one stands in only if there is none. -->
<#assign own = letterhead() isInvented = !own?has_content>
<#assign firm = isInvented?then({
  "name": "Lumen & Lark GmbH", "street": "Speicherhof 7", "town": "20457 Hamburg"
}, own)>
<#assign origin = joined([firm.street!, firm.town!], ", ")>
<#assign isCrowded = [firm.name?length, origin?length]?max gt crms.tenant.logo?has_content?then(24, 34)>

<#macro label shipment parcel number>
  <#local to = shipment.recipient place = to.postalCode + " " + to.town>
  <section class="label">
    <div class="from">
      <div>
        <p class="caption">${crms.t("from")}</p>
        <p<#if isCrowded> class="crowded"</#if>><b>${firm.name}</b><br>${origin}</p>
      </div>
      <#if crms.tenant.logo?has_content><img src="asset:tenant/${crms.tenant.logo}" alt=""></#if>
      <p class="service">${crms.t(shipment.service!"standard")}</p>
    </div>
    <div class="to<#if to.name?length gt 30 || place?length gt 24> long</#if>">
      <p class="caption">${crms.t("to")}</p>
      <p><b>${to.name}</b><#if to.contact?has_content><br>${to.contact}</#if><br>${to.street}</p>
      <p class="town">${place}</p>
      <#if to.country?has_content><p><b>${to.country?upper_case}</b></p></#if>
    </div>
    <dl>
      <div><dt class="caption">${crms.t("date")}</dt><dd>${date?date.iso?string.medium}</dd></div>
      <div><dt class="caption">${crms.t("weight")}</dt><dd>${parcel.weight?string("#,##0.0##")} kg</dd></div>
      <div><dt class="caption">${crms.t("parcel")}</dt><dd>${number} / ${shipment.parcels?size}</dd></div>
    </dl>
    <div class="order">
      <div>
        <p class="caption">${crms.t("order")}</p>
        ${crms.barcode("code128", shipment.order, {"width": 64, "height": 11})}
      </div>
      <#if shipment.tracking?has_content>
        ${crms.barcode("qr", shipment.tracking, {"width": 22, "alt": crms.t("tracking", shipment.tracking)})}
      </#if>
    </div>
    <p class="caption">SSCC</p>
    <div class="sscc">${crms.barcode("gs1-128", "(00)" + parcel.sscc)}</div>
  </section>
</#macro>
<#function joined parts separator><#return parts?filter(part -> part?has_content)?join(separator)></#function>

<!DOCTYPE html>
<html lang="${crms.language}">
<head>
<meta charset="utf-8">
<title>${crms.t("title", date?date.iso?string.long)}</title>
<meta name="author" content="${firm.name}">
<style>
  :root { --primary: #000; --on-primary: #fff }
  <@profileColors/>
  /* Four labels of 105 × 148 mm on A4. For a label printer, write size: 105mm 148mm and give the body that width. */
  @page { size: A4; margin: 0 }
  body { display: flex; flex-wrap: wrap; width: 210mm; margin: 0; font: 9pt/1.25 Arial, sans-serif }
  p, dl, dd { margin: 0 }
  svg { display: block }

  .label { box-sizing: border-box; width: 105mm; height: 148mm; padding: 7mm 7mm 0; break-inside: avoid }
  .caption { margin-bottom: 0.6mm; font-size: 6.5pt; letter-spacing: 0.5pt; text-transform: uppercase }
  .from, .to, dl, .order { box-sizing: border-box; margin-bottom: 1.8mm; border-bottom: 1pt solid }
  .from { display: flex; justify-content: space-between; align-items: flex-start; height: 13.5mm }
  .from img { flex: none; max-width: 16mm; height: 8mm; margin: 0 2mm 0 auto; object-fit: contain }
  .from .crowded { font-size: 7pt; line-height: 1.1 }
  .service { padding: 1.6mm 3mm; background: var(--primary); font-size: 11pt; font-weight: bold; color: var(--on-primary) }
  .to { height: 37mm; font-size: 11pt }
  .town { margin-top: 0.8mm; font-size: 16pt; font-weight: bold }
  .long { font-size: 9.5pt }
  .long .town { font-size: 11.5pt }
  dl { display: flex; height: 10.5mm }
  dl div { flex: 1 }
  dd { font-size: 11pt; font-weight: bold }
  .order { display: flex; justify-content: space-between; align-items: flex-start; height: 24mm }
  .sscc svg { margin: 0 auto }
</style>
</head>
<body>

<#list 0..<(skip!0) as used><div class="label"></div></#list>
<#list shipments as shipment>
  <#list shipment.parcels as parcel><@label shipment parcel parcel?counter/></#list>
</#list>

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

<#macro profileColors>
  <#local primary = profileColor("primary", [])>
  <#if primary?has_content>:root { --primary: <@rgb primary/>; --on-primary: <@rgb blackOrWhiteOn(primary)/> }</#if>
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
<#-- WCAG's relative luminance plus 0.05. A cubic stands in for sRGB's power of 2.4, and is within 0.002 of it. -->
<#function brightness color>
  <#local linear = color?map(part -> part / 255)?map(part -> part * part * (0.7 + 0.3 * part) + 0.002)>
  <#return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05>
</#function>
<#function blackOrWhiteOn ground><#return (brightness(ground) gt 0.229)?then([0, 0, 0], [255, 255, 255])></#function>
<#macro rgb color>rgb(${color[0]?c}, ${color[1]?c}, ${color[2]?c})</#macro>
