//! A tenant's seal keys, and verifying a file.

use axum::extract::{Request, State};
use axum::http::StatusCode;
use bytes::Bytes;
use crms_base::{Problem, ProblemKind, Result};
use crms_service::{CertificateFacts, NewSealKey, SealKey, SealedFile, Verdict, may};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::access::Allowed;
use crate::extract::Listing;
use crate::headers::has_media_type;
use crate::json::{self, Decoded};
use crate::problem::Reply;
use crate::response::respond;
use crate::routes::{GET, POST, Shared, Table};
use crate::transport::{receive, receive_file};

const PEM_CHAIN: &str = "application/pem-certificate-chain";
const PDF: &str = "application/pdf";

/// Many times a key with the longest chain.
const MAX_KEY_BODY: usize = 256 << 10;

/// Beside the largest document: its seal, and the certificates to trust.
const MAX_BESIDE_FILE: usize = 1 << 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct KeyBody {
    pkcs12: Option<Decoded>,
    private_key: Option<String>,
    certificate: Option<String>,
    password: Option<String>,
    #[serde(default)]
    transit: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FileBody {
    data: Decoded,
    signature: Option<Decoded>,
    trust: Option<String>,
}

pub(super) fn add_to(table: &mut Table) {
    table
        .api(GET, "/crms/seal/certificate", certificate)
        .is("sealCertificate", "The certificates of the current seal key, the root last")
        .gives_content(200, PEM_CHAIN, json!({"type": "string"}));
    let path = "/crms/seal/keys";
    table.api(GET, path, list_keys).is("listSealKeys", "The seal keys, the oldest first").lists("SealKey", &[]);
    table
        .api(POST, path, rotate)
        .is("rotateSealKey", "Replaces the seal key")
        .takes("NewSealKey")
        .gives(201, "SealKey");
    table
        .api(POST, "/crms/seal/verify", verify)
        .is("verifySeal", "Whether a file is unchanged, and was sealed by this tenant")
        .takes("SealedFile")
        .takes_file(PDF)
        .gives(200, "Verdict");
}

async fn certificate(State(app): Shared, Allowed(caller): Allowed<may::Introspect>) -> Reply {
    Ok(respond(StatusCode::OK, PEM_CHAIN, app.service.seal_certificates(&caller).await?.into()))
}

async fn list_keys(
    State(app): Shared,
    Allowed(caller): Allowed<may::ManageSeals>,
    Listing(paging): Listing<String>,
) -> Reply {
    Ok(json::list(&app.service.seal_keys(&caller, &paging).await?, key_json))
}

async fn rotate(State(app): Shared, Allowed(caller): Allowed<may::ManageSeals>, request: Request) -> Reply {
    let (new, _) = receive(&app, &caller, request, MAX_KEY_BODY, read_key).await?;
    Ok(json::answer(StatusCode::CREATED, &key_json(&app.service.rotate_seal_key(&caller, new).await?)))
}

async fn verify(State(app): Shared, Allowed(caller): Allowed<may::Render>, request: Request) -> Reply {
    let largest = app.service.pool_options().limits.max_output;
    let (file, _reservation) = if has_media_type(request.headers(), &[PDF]) {
        let (bytes, reservation) =
            receive_file(&app, &caller, request, largest.saturating_add(MAX_BESIDE_FILE)).await?;
        (SealedFile { bytes, ..SealedFile::default() }, reservation)
    } else {
        let limit = largest.div_ceil(3).saturating_mul(4).saturating_add(MAX_BESIDE_FILE);
        receive(&app, &caller, request, limit, read_file).await?
    };
    Ok(json::answer(StatusCode::OK, &verdict_json(&app.service.verify(&caller, file).await?)))
}

/// A field that would be ignored is refused: a key is retired for good, so it must not happen by mistake.
fn read_key(body: &Bytes) -> Result<NewSealKey> {
    let KeyBody { pkcs12, private_key, certificate, password, transit } = json::parse(body)?;
    Ok(match (pkcs12, private_key, certificate, password, transit) {
        (None, None, None, None, false) => NewSealKey::Generated,
        (None, None, certificates, None, true) => NewSealKey::Transit { certificates },
        (Some(file), None, None, password, false) => {
            NewSealKey::Pkcs12 { file: binary(file, "pkcs12")?, password: password.unwrap_or_default() }
        }
        (None, Some(key), certificates, password, false) => {
            let certificates = certificates.unwrap_or_else(|| key.clone());
            NewSealKey::Pem { key, certificates, password: password.unwrap_or_default() }
        }
        _ => {
            return Err(Problem::new(ProblemKind::RequestInvalid, "these fields do not describe one key").with_hint(
                "Send {} for a generated key, pkcs12 and password, privateKey and certificate, or transit: true",
            ));
        }
    })
}

fn read_file(body: &Bytes) -> Result<SealedFile> {
    let FileBody { data, signature, trust } = json::parse(body)?;
    let signature = signature.map(|signature| binary(signature, "signature")).transpose()?;
    Ok(SealedFile { bytes: binary(data, "data")?, signature, trust })
}

fn binary(Decoded(bytes): Decoded, field: &str) -> Result<Bytes> {
    bytes.ok_or_else(|| {
        Problem::new(ProblemKind::RequestInvalid, format!("{field} is not in standard Base64"))
            .with_hint("Encode the file's bytes, without a data: prefix")
    })
}

fn key_json(key: &SealKey) -> Value {
    json!({
        "id": key.id,
        "source": key.source,
        "algorithm": key.kind.to_string(),
        "certificate": certificate_json(&key.certificate),
        "chain": key.chain,
        "createdBy": key.created_by,
        "createdAt": json::timestamp(key.created_at),
        "retiredAt": key.retired_at.map(json::timestamp),
    })
}

fn certificate_json(certificate: &CertificateFacts) -> Value {
    json!({
        "subject": certificate.subject,
        "issuer": certificate.issuer,
        "fingerprint": certificate.fingerprint,
        "notBefore": json::timestamp(certificate.not_before),
        "notAfter": json::timestamp(certificate.not_after),
    })
}

fn verdict_json(Verdict { finding, signer, sealed_at, time_stamp }: &Verdict) -> Value {
    let mut answer = json!({"valid": finding.is_none()});
    if let Some(finding) = finding {
        (answer["fault"], answer["hint"]) = (finding.fault.key().into(), finding.fault.hint().into());
        answer["detail"] = finding.detail.as_str().into();
    }
    if let Some(signer) = signer {
        answer["signer"] = certificate_json(signer);
    }
    if let Some(time) = sealed_at {
        answer["sealedAt"] = json::timestamp(*time).into();
    }
    if let Some(stamp) = time_stamp {
        let authority = certificate_json(&stamp.authority);
        answer["timeStamp"] =
            json!({"time": json::timestamp(stamp.time), "authority": authority, "trusted": stamp.trusted});
    }
    answer
}
