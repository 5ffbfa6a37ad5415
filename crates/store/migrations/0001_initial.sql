-- Written once for SQLite and PostgreSQL. Times are milliseconds since 1970, and flags are 0 or 1. An `id` of text is a
-- UUID of version 7, so it sorts by time.

-- Counts the changes to what nodes keep in memory: keys, templates, profiles, retentions and seal keys.
CREATE TABLE generation (
    id BIGINT NOT NULL PRIMARY KEY CHECK (id = 1),
    number BIGINT NOT NULL
);
INSERT INTO generation (id, number) VALUES (1, 0);

-- `retention_years` is for the documents whose template does not say.
CREATE TABLE tenants (
    name TEXT NOT NULL PRIMARY KEY,
    created_at BIGINT NOT NULL,
    profile_version BIGINT NOT NULL DEFAULT 0,
    retention_years BIGINT
);

CREATE TABLE profiles (
    tenant TEXT NOT NULL REFERENCES tenants (name),
    version BIGINT NOT NULL,
    author TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    definition TEXT NOT NULL,
    PRIMARY KEY (tenant, version)
);

-- The tenant of a service key is empty.
CREATE TABLE api_keys (
    id TEXT NOT NULL PRIMARY KEY,
    tenant TEXT NOT NULL,
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    token_hash BYTEA NOT NULL UNIQUE,
    created_at BIGINT NOT NULL,
    revoked_at BIGINT
);
CREATE INDEX api_keys_of_tenant ON api_keys (tenant, id);

-- A namespace is "system", "tenant/<tenant>" or "user/<tenant>/<identity>".
CREATE TABLE templates (
    namespace TEXT NOT NULL,
    name TEXT NOT NULL,
    scope TEXT NOT NULL,
    kind TEXT NOT NULL,
    latest BIGINT NOT NULL,
    published BIGINT,
    updated_at BIGINT NOT NULL,
    PRIMARY KEY (namespace, name)
);

CREATE TABLE revisions (
    namespace TEXT NOT NULL,
    template TEXT NOT NULL,
    number BIGINT NOT NULL,
    author TEXT NOT NULL,
    note TEXT,
    created_at BIGINT NOT NULL,
    published_at BIGINT,
    imported_by TEXT,
    definition TEXT NOT NULL,
    PRIMARY KEY (namespace, template, number),
    FOREIGN KEY (namespace, template) REFERENCES templates (namespace, name)
);

-- What the definitions of revisions and profiles name by its SHA-256, in hexadecimal. Never changed or deleted.
CREATE TABLE files (
    namespace TEXT NOT NULL,
    sha256 TEXT NOT NULL,
    content BYTEA NOT NULL,
    PRIMARY KEY (namespace, sha256)
);

CREATE TABLE users (
    id TEXT NOT NULL PRIMARY KEY,
    tenant TEXT NOT NULL REFERENCES tenants (name),
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    password_hash TEXT,
    invitation_hash BYTEA UNIQUE,
    invitation_expires_at BIGINT,
    created_at BIGINT NOT NULL,
    UNIQUE (tenant, name)
);

-- A session of a local account ends with it and follows its role. One from a provider has the roles of its login.
CREATE TABLE sessions (
    id TEXT NOT NULL PRIMARY KEY,
    token_hash BYTEA NOT NULL UNIQUE,
    tenant TEXT NOT NULL REFERENCES tenants (name),
    user_name TEXT NOT NULL,
    identity TEXT NOT NULL,
    account TEXT REFERENCES users (id) ON DELETE CASCADE,
    roles TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX sessions_of_account ON sessions (account);

-- Activities and exception records. The tenant is empty where there is none. The entry is JSON; what lists filter by
-- is repeated in columns.
CREATE TABLE audit_records (
    id TEXT NOT NULL PRIMARY KEY,
    tenant TEXT NOT NULL,
    class TEXT NOT NULL,
    user_name TEXT NOT NULL,
    problem_key TEXT NOT NULL,
    resolved BIGINT NOT NULL DEFAULT 0,
    entry TEXT NOT NULL
);
CREATE INDEX audit_records_on_shelf ON audit_records (tenant, class, id);

-- `facts` is JSON and never changes. The bytes are in `content`, or in the bucket under `object`. A deleted document
-- keeps its row. Large columns come last, so that SQLite reads the others without them.
CREATE TABLE documents (
    tenant TEXT NOT NULL REFERENCES tenants (name),
    id TEXT NOT NULL,
    sha256 BYTEA NOT NULL,
    retained_until BIGINT,
    held BIGINT NOT NULL DEFAULT 0,
    deleted BIGINT NOT NULL DEFAULT 0,
    has_payload BIGINT NOT NULL,
    idempotency_key TEXT,
    request_hash BYTEA,
    object TEXT,
    object_version TEXT,
    facts TEXT NOT NULL,
    warnings TEXT,
    signature BYTEA,
    payload TEXT,
    content BYTEA,
    PRIMARY KEY (tenant, id)
);
CREATE UNIQUE INDEX documents_by_idempotency_key ON documents (tenant, idempotency_key)
    WHERE idempotency_key IS NOT NULL;

-- What a document can be found by, such as `template=invoice`.
CREATE TABLE document_terms (
    tenant TEXT NOT NULL,
    term TEXT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (tenant, term, document)
);

-- What was done to a document after it was archived. Unlike activities, these are kept for good.
CREATE TABLE document_events (
    tenant TEXT NOT NULL,
    document TEXT NOT NULL,
    id TEXT NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (tenant, document, id),
    FOREIGN KEY (tenant, document) REFERENCES documents (tenant, id)
);

-- Objects that may be in the bucket and belong to no document: being written, or to be removed.
CREATE TABLE loose_objects (
    object TEXT NOT NULL PRIMARY KEY,
    object_version TEXT,
    created_at BIGINT NOT NULL,
    abandoned BIGINT NOT NULL
);

-- The one root of the installation, which certifies generated keys. Its secret, and a seal key's, is a PKCS#8 key
-- that is encrypted under the master key: the byte 1, a nonce of 12 bytes, then AES-256-GCM.
CREATE TABLE seal_root (
    id BIGINT NOT NULL PRIMARY KEY CHECK (id = 1),
    certificate TEXT NOT NULL,
    secret BYTEA NOT NULL
);

-- A retired key loses its secret, and keeps its certificates for the documents that it has sealed.
CREATE TABLE seal_keys (
    tenant TEXT NOT NULL REFERENCES tenants (name),
    id TEXT NOT NULL,
    -- 'generated', 'imported' or 'transit'
    source TEXT NOT NULL,
    -- PEM, the root last
    chain TEXT NOT NULL,
    -- The SHA-256 of the first certificate, in hexadecimal
    fingerprint TEXT NOT NULL,
    secret BYTEA,
    transit_version BIGINT,
    created_by TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    retired_at BIGINT,
    PRIMARY KEY (tenant, id)
);
CREATE UNIQUE INDEX current_seal_key ON seal_keys (tenant) WHERE retired_at IS NULL;

-- The state is receiving, running, finished or cancelled. `terms` is JSON and never changes. `bytes` is the sum of its
-- items' sizes. An `expires_at` of 0 means that clearing has begun. The jobs of a running batch are in apalis's table,
-- and `last_priority` is the lowest that they were given.
CREATE TABLE batches (
    id TEXT NOT NULL PRIMARY KEY,
    tenant TEXT NOT NULL REFERENCES tenants (name),
    owner TEXT NOT NULL,
    state TEXT NOT NULL,
    is_final BIGINT NOT NULL,
    terms TEXT NOT NULL,
    total BIGINT NOT NULL DEFAULT 0,
    done BIGINT NOT NULL DEFAULT 0,
    failed BIGINT NOT NULL DEFAULT 0,
    bytes BIGINT NOT NULL DEFAULT 0,
    last_priority BIGINT,
    created_at BIGINT NOT NULL,
    ended_at BIGINT,
    expires_at BIGINT,
    cleared BIGINT NOT NULL DEFAULT 0,
    idempotency_key TEXT,
    request_hash BYTEA
);
CREATE INDEX batches_of_tenant ON batches (tenant, id);
CREATE INDEX batches_running ON batches (tenant) WHERE state = 'running';
CREATE INDEX batches_not_cleared ON batches (tenant) WHERE cleared = 0;
CREATE UNIQUE INDEX batches_by_idempotency_key ON batches (tenant, idempotency_key) WHERE idempotency_key IS NOT NULL;

-- Items count from 1. The state is pending, done or failed. `content` is the item as it was sent until it is done,
-- and then the bytes of a preview; a FINAL item has its `document` instead. `problem` is JSON.
-- `source_row` is where a person finds it in the file that was sent.
CREATE TABLE batch_items (
    batch TEXT NOT NULL,
    number BIGINT NOT NULL,
    state TEXT NOT NULL,
    size BIGINT NOT NULL,
    source_row BIGINT,
    reference TEXT,
    document TEXT,
    problem TEXT,
    content BYTEA,
    PRIMARY KEY (batch, number)
);
CREATE INDEX batch_items_failed ON batch_items (batch, number) WHERE state = 'failed';
