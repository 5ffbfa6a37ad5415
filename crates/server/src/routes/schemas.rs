//! The bodies of requests and answers as JSON Schema. A test holds them against what the routes take and give.

use crms_render::{Format, Kind, Mode};
use crms_service::{Role, Scope};
use serde_json::{Map, Value, json};

/// What activities and exception records share.
const CONTEXT: &str = "id!:string timestamp!:time requestId:string method:string path:string parameters:object \
    clientAddress:string userAgent:string? task:string status:integer? tenant:string? user:string? sessionId:string? \
    keyId:string? component!:string host!:string";

const OBJECTS: &[(&str, &str)] = &[
    (
        "Archived",
        "id!:string createdAt!:time caller!:string reference!:string? labels!:object template!:string scope!:string \
         revision!:integer profileVersion!:integer engineVersion!:string format!:Format contentType!:string \
         language!:string timeZone!:string size!:integer sha256!:string seal!:object audit!:object \
         retainedUntil!:string? legalHold!:boolean hasPayload!:boolean deleted!:boolean events:[object]",
    ),
    ("Hold", "legalHold!:boolean"),
    ("Retention", "years!:integer?"),
    ("Draft", "revision!:Revision files:string format:string language:string"),
    (
        "Preview",
        "variables!:[string] warnings!:[Warning] document:PreviewDocument problem:object files:string \
         filesNeeded!:boolean",
    ),
    ("PreviewDocument", "format!:Format data!:base64 grid!:object?"),
    ("Examples", "items!:[Example] next!:string?"),
    ("Example", "name!:string"),
    ("WordFile", "docx!:base64"),
    ("Groups", "items!:[Group] next!:string?"),
    ("Group", "name!:string count!:integer lastAt!:time"),
    ("Changed", "changed!:integer"),
    ("Status", "startedAt!:time running!:integer waiting!:integer intervalSeconds!:integer intervals!:[Interval]"),
    ("Interval", "jobs!:integer waitedMs!:number workedMs!:number slowestMs!:number"),
    ("Health", "status!:string"),
    ("Capabilities", "version!:string kinds!:[Kind] formats!:[Format] modes!:[Mode] fonts!:[string] limits!:object"),
    ("Session", "user!:string tenant!:string role:string? permissions!:[string] sessionId:string"),
    ("Load", "running!:integer waiting!:integer"),
    ("File", "name!:string data!:base64 contentType:string"),
    (
        "RenderOrder",
        "template!:string scope:string revision:integer format:string mode:Mode language:string timeZone:string \
         payload:object attachments:[File] allowClipped:boolean reference:identifier labels:any",
    ),
    (
        "Document",
        "id:string scope!:string revision!:integer signature:base64 format!:string contentType!:string \
         warnings!:[Warning] data!:base64",
    ),
    ("Warning", "key!:string detail!:string line:integer column:integer"),
    ("Template", "name!:string scope!:Scope kind!:Kind latest!:integer published!:integer? updatedAt!:time"),
    (
        "RevisionEntry",
        "revision!:integer author!:string note!:string? createdAt!:time published!:boolean publishedAt!:time? \
         importedBy!:string?",
    ),
    (
        "Revision",
        "kind:Kind source:string docx:base64 assets:[File] settings:object schema:any messages:object sample:object? \
         sampleAttachments:[File] scope:Scope note:string? base:integer? publish:boolean",
    ),
    ("RevisionState", "revision!:integer scope!:Scope published!:boolean"),
    ("RollBack", "from:integer"),
    ("Comparison", "scope!:Scope from!:integer to!:integer changes!:[FileChange]"),
    ("FileChange", "path!:string change!:string oldSize!:integer? newSize!:integer? diff!:string?"),
    ("Export", "format!:string name:string published:integer? revisions!:[ExportedRevision] files!:[base64]"),
    (
        "ExportedRevision",
        "revision!:integer author!:string note:string? createdAt!:time publishedAt:time? kind!:Kind source!:string \
         assets!:object settings!:object schema:any messages!:object sample:object? sampleAttachments!:object",
    ),
    ("Import", "scope!:Scope added!:integer latest!:integer published!:integer?"),
    ("Profile", "version:integer data!:object assets:[File]"),
    ("ProfileState", "version!:integer"),
    ("ProfileEntry", "version!:integer author!:string createdAt!:time"),
    ("NewTenant", "name!:string"),
    ("Tenant", "name!:string createdAt:time"),
    ("Grant", "name!:string role!:Role"),
    ("Key", "id!:string name!:string role!:Role createdAt!:time token:string"),
    ("User", "name!:string role!:Role hasPassword!:boolean createdAt!:time invitation:string"),
    ("UserChange", "role!:Role"),
    ("ExceptionChange", "resolved!:boolean"),
    ("Certificate", "subject!:string issuer!:string fingerprint!:string notBefore!:time notAfter!:time"),
    ("NewSealKey", "pkcs12:base64 privateKey:string certificate:string password:string transit:boolean"),
    (
        "SealKey",
        "id!:string source!:string algorithm!:string certificate!:Certificate chain!:string createdBy!:string \
         createdAt!:time retiredAt!:string?",
    ),
    ("SealedFile", "data!:base64 signature:base64 trust:string"),
    ("TimeStamp", "time!:time authority!:Certificate trusted!:boolean"),
    (
        "Verdict",
        "valid!:boolean fault:string detail:string hint:string signer:Certificate sealedAt:time timeStamp:TimeStamp",
    ),
    (
        "BatchOrder",
        "template!:string scope:string revision:integer format:string mode:Mode language:string timeZone:string \
         allowClipped:boolean items!:[BatchItem]",
    ),
    ("BatchItem", "payload:object language:string timeZone:string attachments:[File] reference:identifier labels:any"),
    (
        "Batch",
        "id!:string state!:string total!:integer done!:integer failed!:integer template!:string scope!:string \
         revision!:integer profileVersion!:integer format!:string mode!:Mode caller!:string createdAt!:time \
         endedAt!:string? expiresAt!:string? expired!:boolean steerable!:boolean warnings:[Warning]",
    ),
    (
        "BatchItemState",
        "number!:integer state!:string row!:integer? reference!:string? documentId!:string? problem:Problem",
    ),
    ("Violation", "key!:string path!:string detail!:string"),
    (
        "Problem",
        "type!:string title!:string status!:integer key!:string line:integer column:integer instance!:string \
         detail!:string hint!:string sourceLine:string callChain:[string] violations:[Violation]",
    ),
];

const RECORDS: &[(&str, &str)] = &[
    ("Activity", "outcome!:string durationMs!:number key:string exceptionId:string origin:string? stackTrace:string?"),
    (
        "Exception",
        "activityId!:string permissions!:[string] type!:string key!:string message!:string details!:string \
         hint!:string resolved!:boolean",
    ),
];

pub(super) fn all() -> Value {
    let names = |names: Vec<&str>| json!({"type": "string", "enum": names});
    let choices = [
        ("Kind", names(Kind::ALL.iter().map(|kind| kind.name()).collect())),
        ("Format", names(Format::ALL.iter().map(|format| format.name()).collect())),
        ("Mode", names(Mode::ALL.iter().map(|mode| mode.name()).collect())),
        ("Scope", names(Scope::ALL.map(Scope::name).into())),
        ("Role", names(Role::ALL.map(Role::name).into())),
    ];
    let objects = OBJECTS.iter().map(|&(name, fields)| (name, object(fields)));
    let records = RECORDS.iter().map(|&(name, fields)| (name, object(&format!("{CONTEXT} {fields}"))));
    objects.chain(records).chain(choices).collect()
}

/// Each field is `name:type`. A `!` after the name makes it required, and a `?` after the type allows `null`.
pub(super) fn object(fields: &str) -> Value {
    let fields = || fields.split_whitespace().filter_map(|field| field.split_once(':'));
    let properties: Map<_, _> =
        fields().map(|(name, of)| (name.trim_end_matches('!').to_owned(), schema(of))).collect();
    let required: Value = fields().filter_map(|(name, _)| name.strip_suffix('!')).collect();
    json!({"type": "object", "properties": properties, "required": required})
}

pub(super) fn parameter(name: &str) -> Value {
    schema(match name {
        "number" | "version" | "from" | "to" | "revision" | "limit" => "integer",
        "resolved" | "publish" | "duplex" | "allowClipped" => "boolean",
        "scope" => "Scope",
        "since" | "until" => "time",
        _ => "string",
    })
}

pub(super) fn reference(name: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{name}")})
}

fn schema(of: &str) -> Value {
    if let Some(item) = of.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        return json!({"type": "array", "items": schema(item)});
    }
    match (of, of.strip_suffix('?')) {
        (_, Some(of)) => {
            let mut nullable = schema(of);
            nullable["type"] = json!([nullable["type"], "null"]);
            nullable
        }
        ("any", _) => json!({}),
        ("identifier", _) => json!({"type": ["string", "number"]}),
        ("time", _) => json!({"type": "string", "format": "date-time"}),
        ("base64", _) => json!({"type": "string", "contentEncoding": "base64"}),
        _ if of.starts_with(char::is_uppercase) => reference(of),
        _ => json!({"type": of}),
    }
}
