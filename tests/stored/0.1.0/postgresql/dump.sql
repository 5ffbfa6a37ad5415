--
-- PostgreSQL database dump
--

\restrict 3MGURVeA3X8Yss6zVFuZNWXBJhmdgWuQBVEoWTF7X4MmYQidEBdWN34tw6D2l0B

-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: apalis; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA apalis;


--
-- Name: hstore; Type: EXTENSION; Schema: -; Owner: -
--

CREATE EXTENSION IF NOT EXISTS hstore WITH SCHEMA public;


--
-- Name: EXTENSION hstore; Type: COMMENT; Schema: -; Owner: -
--

COMMENT ON EXTENSION hstore IS 'data type for storing sets of (key, value) pairs';


--
-- Name: pgcrypto; Type: EXTENSION; Schema: -; Owner: -
--

CREATE EXTENSION IF NOT EXISTS pgcrypto WITH SCHEMA public;


--
-- Name: EXTENSION pgcrypto; Type: COMMENT; Schema: -; Owner: -
--

COMMENT ON EXTENSION pgcrypto IS 'cryptographic functions';


--
-- Name: generate_ulid(); Type: FUNCTION; Schema: apalis; Owner: -
--

CREATE FUNCTION apalis.generate_ulid() RETURNS text
    LANGUAGE plpgsql
    AS $$
DECLARE
  -- Crockford's Base32
  encoding   BYTEA = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
  timestamp  BYTEA = E'\\000\\000\\000\\000\\000\\000';
  output     TEXT = '';

  unix_time  BIGINT;
  ulid       BYTEA;
  rand       BYTEA;
BEGIN
  -- 6 timestamp bytes
  unix_time = (EXTRACT(EPOCH FROM CLOCK_TIMESTAMP()) * 1000)::BIGINT;
  timestamp = SET_BYTE(timestamp, 0, (unix_time >> 40)::BIT(8)::INTEGER);
  timestamp = SET_BYTE(timestamp, 1, (unix_time >> 32)::BIT(8)::INTEGER);
  timestamp = SET_BYTE(timestamp, 2, (unix_time >> 24)::BIT(8)::INTEGER);
  timestamp = SET_BYTE(timestamp, 3, (unix_time >> 16)::BIT(8)::INTEGER);
  timestamp = SET_BYTE(timestamp, 4, (unix_time >> 8)::BIT(8)::INTEGER);
  timestamp = SET_BYTE(timestamp, 5, unix_time::BIT(8)::INTEGER);

  -- 10 entropy bytes, taken from a core gen_random_uuid(). Bytes 1-6 and 11-14
  -- of the UUID are fully random (we skip the version/variant bytes at offsets
  -- 7 and 9), preserving the full 80 bits of ULID entropy.
  rand = uuid_send(gen_random_uuid());
  ulid = timestamp || substr(rand, 1, 6) || substr(rand, 11, 4);

  -- Encode the timestamp
  output = output || CHR(GET_BYTE(encoding, (GET_BYTE(ulid, 0) & 224) >> 5));
  output = output || CHR(GET_BYTE(encoding, (GET_BYTE(ulid, 0) & 31)));
  output = output || CHR(GET_BYTE(encoding, (GET_BYTE(ulid, 1) & 248) >> 3));
  output = output || CHR(GET_BYTE(encoding, ((GET_BYTE(ulid, 1) & 7) << 2) | ((GET_BYTE(ulid, 2) & 192) >> 6)));
  output = output || CHR(GET_BYTE(encoding, (GET_BYTE(ulid, 2) & 62) >> 1));
  output = output || CHR(GET_BYTE(encoding, ((GET_BYTE(ulid, 2) & 1) << 4) | ((GET_BYTE(ulid, 3) & 240) >> 4)));
  output = output || CHR(GET_BYTE(encoding, ((GET_BYTE(ulid, 3) & 15) << 1) | ((GET_BYTE(ulid, 4) & 128) >> 7)));
  output = output || CHR(GET_BYTE(encoding, (GET_BYTE(ulid, 4) & 124) >> 2));
  output = output || CHR(GET_BYTE(encoding, ((GET_BYTE(ulid, 4) & 3) << 3) | ((GET_BYTE(ulid, 5) & 224) >> 5)));
  output = output || CHR(GET_BYTE(encoding, (GET_BYTE(ulid, 5) & 31)));

  -- Encode the entropy
  output = output || CHR(GET_BYTE(encoding, (GET_BYTE(ulid, 6) & 248) >> 3));
  output = output || CHR(GET_BYTE(encoding, ((GET_BYTE(ulid, 6) & 7) << 2) | ((GET_BYTE(ulid, 7) & 192) >> 6)));
  output = output || CHR(GET_BYTE(encoding, (GET_BYTE(ulid, 7) & 62) >> 1));
  output = output || CHR(GET_BYTE(encoding, ((GET_BYTE(ulid, 7) & 1) << 4) | ((GET_BYTE(ulid, 8) & 240) >> 4)));
  output = output || CHR(GET_BYTE(encoding, ((GET_BYTE(ulid, 8) & 15) << 1) | ((GET_BYTE(ulid, 9) & 128) >> 7)));
  output = output || CHR(GET_BYTE(encoding, (GET_BYTE(ulid, 9) & 124) >> 2));
  output = output || CHR(GET_BYTE(encoding, ((GET_BYTE(ulid, 9) & 3) << 3) | ((GET_BYTE(ulid, 10) & 224) >> 5)));
  output = output || CHR(GET_BYTE(encoding, (GET_BYTE(ulid, 10) & 31)));
  output = output || CHR(GET_BYTE(encoding, (GET_BYTE(ulid, 11) & 248) >> 3));
  output = output || CHR(GET_BYTE(encoding, ((GET_BYTE(ulid, 11) & 7) << 2) | ((GET_BYTE(ulid, 12) & 192) >> 6)));
  output = output || CHR(GET_BYTE(encoding, (GET_BYTE(ulid, 12) & 62) >> 1));
  output = output || CHR(GET_BYTE(encoding, ((GET_BYTE(ulid, 12) & 1) << 4) | ((GET_BYTE(ulid, 13) & 240) >> 4)));
  output = output || CHR(GET_BYTE(encoding, ((GET_BYTE(ulid, 13) & 15) << 1) | ((GET_BYTE(ulid, 14) & 128) >> 7)));
  output = output || CHR(GET_BYTE(encoding, (GET_BYTE(ulid, 14) & 124) >> 2));
  output = output || CHR(GET_BYTE(encoding, ((GET_BYTE(ulid, 14) & 3) << 3) | ((GET_BYTE(ulid, 15) & 224) >> 5)));
  output = output || CHR(GET_BYTE(encoding, (GET_BYTE(ulid, 15) & 31)));

  RETURN output;
END
$$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: jobs; Type: TABLE; Schema: apalis; Owner: -
--

CREATE TABLE apalis.jobs (
    job bytea NOT NULL,
    id text NOT NULL,
    job_type text NOT NULL,
    status text DEFAULT 'Pending'::text NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    max_attempts integer DEFAULT 25 NOT NULL,
    run_at timestamp with time zone DEFAULT now() NOT NULL,
    last_result jsonb,
    lock_at timestamp with time zone,
    lock_by text,
    done_at timestamp with time zone,
    priority integer DEFAULT 0,
    idempotency_key text,
    metadata public.hstore
);


--
-- Name: get_jobs(text, text, integer); Type: FUNCTION; Schema: apalis; Owner: -
--

CREATE FUNCTION apalis.get_jobs(worker_id text, v_job_type text, v_job_count integer DEFAULT 5) RETURNS SETOF apalis.jobs
    LANGUAGE sql
    AS $$
    WITH jobs AS (
        SELECT id
        FROM apalis.jobs
        WHERE
            (
                status = 'Pending'
                OR (
                    status = 'Failed'
                    AND attempts < max_attempts
                )
            )
            AND run_at < now()
            AND job_type = v_job_type
        ORDER BY priority DESC, run_at ASC
        LIMIT v_job_count
        FOR UPDATE SKIP LOCKED
    )
    UPDATE apalis.jobs j
    SET
        status = 'Queued',
        lock_by = worker_id,
        lock_at = now()
    FROM jobs
    WHERE j.id = jobs.id
    RETURNING j.*;
$$;


--
-- Name: notify_new_jobs(); Type: FUNCTION; Schema: apalis; Owner: -
--

CREATE FUNCTION apalis.notify_new_jobs() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF NEW.run_at <= now() THEN
        PERFORM pg_notify(
            'apalis::job::insert',
            json_build_object(
                'job_type', NEW.job_type,
                'id', NEW.id,
                'run_at', NEW.run_at
            )::text
        );
    END IF;
    RETURN NEW;
END;
$$;


--
-- Name: push_job(text, json, text, timestamp with time zone, integer, integer); Type: FUNCTION; Schema: apalis; Owner: -
--

CREATE FUNCTION apalis.push_job(job_type text, job json DEFAULT NULL::json, status text DEFAULT 'Pending'::text, run_at timestamp with time zone DEFAULT now(), max_attempts integer DEFAULT 25, priority integer DEFAULT 0) RETURNS apalis.jobs
    LANGUAGE plpgsql
    AS $$

        DECLARE
            v_job_row apalis.jobs;
            v_job_id text;

        BEGIN
        IF job_type is not NULL and length(job_type) > 512 THEN raise exception 'Job_type is too long (max length: 512).' USING errcode = 'APAJT';
        END IF;

        IF max_attempts < 1 THEN raise exception 'Job maximum attempts must be at least 1.' USING errcode = 'APAMA';
        end IF;

        SELECT
            apalis.generate_ulid() INTO v_job_id;
        INSERT INTO
            apalis.jobs
        VALUES
            (
                job,
                v_job_id,
                job_type,
                status,
                0,
                max_attempts,
                run_at,
                NULL,
                NULL,
                NULL,
                NULL,
                priority
            )
            returning * INTO v_job_row;
            RETURN v_job_row;
END;
$$;


--
-- Name: _sqlx_migrations; Type: TABLE; Schema: apalis; Owner: -
--

CREATE TABLE apalis._sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);


--
-- Name: workers; Type: TABLE; Schema: apalis; Owner: -
--

CREATE TABLE apalis.workers (
    id text NOT NULL,
    worker_type text NOT NULL,
    storage_name text NOT NULL,
    layers text DEFAULT ''::text NOT NULL,
    last_seen timestamp with time zone DEFAULT now() NOT NULL,
    started_at timestamp with time zone
);


--
-- Name: _sqlx_migrations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public._sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);


--
-- Name: api_keys; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.api_keys (
    id text NOT NULL,
    tenant text NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    token_hash bytea NOT NULL,
    created_at bigint NOT NULL,
    revoked_at bigint
);


--
-- Name: audit_records; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.audit_records (
    id text NOT NULL,
    tenant text NOT NULL,
    class text NOT NULL,
    user_name text NOT NULL,
    problem_key text NOT NULL,
    resolved bigint DEFAULT 0 NOT NULL,
    entry text NOT NULL
);


--
-- Name: batch_items; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.batch_items (
    batch text NOT NULL,
    number bigint NOT NULL,
    state text NOT NULL,
    size bigint NOT NULL,
    source_row bigint,
    reference text,
    document text,
    problem text,
    content bytea
);


--
-- Name: batches; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.batches (
    id text NOT NULL,
    tenant text NOT NULL,
    owner text NOT NULL,
    state text NOT NULL,
    is_final bigint NOT NULL,
    terms text NOT NULL,
    total bigint DEFAULT 0 NOT NULL,
    done bigint DEFAULT 0 NOT NULL,
    failed bigint DEFAULT 0 NOT NULL,
    bytes bigint DEFAULT 0 NOT NULL,
    last_priority bigint,
    created_at bigint NOT NULL,
    ended_at bigint,
    expires_at bigint,
    cleared bigint DEFAULT 0 NOT NULL,
    idempotency_key text,
    request_hash bytea
);


--
-- Name: document_events; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.document_events (
    tenant text NOT NULL,
    document text NOT NULL,
    id text NOT NULL,
    entry text NOT NULL
);


--
-- Name: document_terms; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.document_terms (
    tenant text NOT NULL,
    term text NOT NULL,
    document text NOT NULL
);


--
-- Name: documents; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.documents (
    tenant text NOT NULL,
    id text NOT NULL,
    sha256 bytea NOT NULL,
    retained_until bigint,
    held bigint DEFAULT 0 NOT NULL,
    deleted bigint DEFAULT 0 NOT NULL,
    has_payload bigint NOT NULL,
    idempotency_key text,
    request_hash bytea,
    object text,
    object_version text,
    facts text NOT NULL,
    warnings text,
    signature bytea,
    payload text,
    content bytea
);


--
-- Name: files; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.files (
    namespace text NOT NULL,
    sha256 text NOT NULL,
    content bytea NOT NULL
);


--
-- Name: generation; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.generation (
    id bigint NOT NULL,
    number bigint NOT NULL,
    CONSTRAINT generation_id_check CHECK ((id = 1))
);


--
-- Name: loose_objects; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.loose_objects (
    object text NOT NULL,
    object_version text,
    created_at bigint NOT NULL,
    abandoned bigint NOT NULL
);


--
-- Name: profiles; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.profiles (
    tenant text NOT NULL,
    version bigint NOT NULL,
    author text NOT NULL,
    created_at bigint NOT NULL,
    definition text NOT NULL
);


--
-- Name: revisions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.revisions (
    namespace text NOT NULL,
    template text NOT NULL,
    number bigint NOT NULL,
    author text NOT NULL,
    note text,
    created_at bigint NOT NULL,
    published_at bigint,
    imported_by text,
    definition text NOT NULL
);


--
-- Name: seal_keys; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.seal_keys (
    tenant text NOT NULL,
    id text NOT NULL,
    source text NOT NULL,
    chain text NOT NULL,
    fingerprint text NOT NULL,
    secret bytea,
    transit_version bigint,
    created_by text NOT NULL,
    created_at bigint NOT NULL,
    retired_at bigint
);


--
-- Name: seal_root; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.seal_root (
    id bigint NOT NULL,
    certificate text NOT NULL,
    secret bytea NOT NULL,
    CONSTRAINT seal_root_id_check CHECK ((id = 1))
);


--
-- Name: sessions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sessions (
    id text NOT NULL,
    token_hash bytea NOT NULL,
    tenant text NOT NULL,
    user_name text NOT NULL,
    identity text NOT NULL,
    account text,
    roles text NOT NULL,
    expires_at bigint NOT NULL
);


--
-- Name: templates; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.templates (
    namespace text NOT NULL,
    name text NOT NULL,
    scope text NOT NULL,
    kind text NOT NULL,
    latest bigint NOT NULL,
    published bigint,
    updated_at bigint NOT NULL
);


--
-- Name: tenants; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tenants (
    name text NOT NULL,
    created_at bigint NOT NULL,
    profile_version bigint DEFAULT 0 NOT NULL,
    retention_years bigint
);


--
-- Name: users; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.users (
    id text NOT NULL,
    tenant text NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    password_hash text,
    invitation_hash bytea,
    invitation_expires_at bigint,
    created_at bigint NOT NULL
);


--
-- Data for Name: _sqlx_migrations; Type: TABLE DATA; Schema: apalis; Owner: -
--

COPY apalis._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) FROM stdin;
20220530084123	jobs workers	2027-01-02 10:58:13.149658+00	t	\\xd0839c6f57a379769dc27ccd581feb3d2709239c8f138e05271c9e3c760c4517a78a4d8912ab3d63b074b28d15ec74e9	11082083
20220709210445	add job fn	2027-01-02 10:58:13.161053+00	t	\\x14f906e53a627f1b27996e74e8e69dbc29ee70519e7af4f0032a27c75ed706a34af8bafecc8f8572855f314cbc5a7ba9	433029
20230330210841	replace add job fn	2027-01-02 10:58:13.161581+00	t	\\xd9b6e57e6de60db1647e2447cf36bf0eafbec266f1d482bd196affc97617efbc4c07bad826706c7b3a0b3960cf9f727b	5451798
20230408110421	drop old push job	2027-01-02 10:58:13.16717+00	t	\\x3656a91fe9c652ca23df775a601409a9252357f47088d6bcf2025fda2dd67e50c99ad94d1d2ca569c91c343189c58e33	329154
20230408234928	add get jobs fn 	2027-01-02 10:58:13.176951+00	t	\\x176c3acaf1097ff45da76d4c746af766640027b6721a056b3fc3fcc4ab8192344920b4415e8dae46f5136ee223ed5f6b	2647051
20240225141841	replace add job fn remove jid	2027-01-02 10:58:13.177518+00	t	\\xc53560b7a312915d696ed6c7e18bda478d9bf1278c4d59e3c53b47c45d8a903f089c728a5ff2e131cd5b629cdfe7d4cb	5449664
20250210092135	include failed in get jobs	2027-01-02 10:58:13.183101+00	t	\\x810786bd8f1007bf523bec8ed9de0a9ae789e634e5434a1a5cc9c1b766bd758b4d37912ef390dcf95e8de23910eeef55	343305
20250223193249	fix get jobs conditional	2027-01-02 10:58:13.183508+00	t	\\xcfda3f3d62b4122b6321af0e45ba162fd3ad5d07f95e4eefe858600551167e31454ebd57d45b62e880336fcfef3ef2a7	346690
20250307001101	add job priority	2027-01-02 10:58:13.183927+00	t	\\xb5d318f2da5e909d66db190f58b76ae52f6808733d2a88d180555430d28518fee783fb0ff1e1c37ed1dc79627abd9694	549874
20250404160441	cleanup old push jobs fn	2027-01-02 10:58:13.184543+00	t	\\x962242ef0971de54905cafbdefe26a3c1f32c1c52ef13b6937c2920445b1ce97cd2dcf7db9c293becc95dc55412e7a15	197006
20250722071207	improve notify	2027-01-02 10:58:13.184795+00	t	\\xb3a1f712f8fbdfe38004134d8f55e49857b764f3277f38dd9d13299d5e0afbc895005b62fa0355b8a0d8595a38be6db7	356244
20251018164839	update result	2027-01-02 10:58:13.185214+00	t	\\xe4e3d1efc77746e4db164b49017c90785613b35520da84f9a5a3f8981d60420d9dec3c94af9e8632ab711ffac7c1e199	1942173
20251018164912	add metadata	2027-01-02 10:58:13.187265+00	t	\\x803a4510201392a36e20ef81c9b05230ffa734a292c875f87ea65bc73944642b1d260a38741c4bdb88c0096338c152c0	250916
20251018165007	move to bytes	2027-01-02 10:58:13.187574+00	t	\\xdcbb8181c56cc4b9511ddc940f81f5bb9420436d0f4edf1bc9978011324e6b8d5437c50830b8651e2168608d04977272	3650766
20251018165033	add started at	2027-01-02 10:58:13.191347+00	t	\\x21b1264f3881a4cf4fb209ff2cc75c21946441691745d7cbc9ab1dd812a1e1c08648e47ea8b4de060784da581dab2246	260861
20251018165056	queue jobs	2027-01-02 10:58:13.191664+00	t	\\xdd02b7e9c23a7da0f71bff73b469c51b7305d1830e7f4bd6de083c11315e8492801e242755d9981381760a5ace6d8fe7	279199
20251018165121	notify run at	2027-01-02 10:58:13.191983+00	t	\\xa99e6c60687ec15c1bf8132763db63a0d9d18e1ee814527254fc95ee733e65bdf2f0ae64ca86cae0d1f232654d189fda	323956
20251225090252	include primary keys	2027-01-02 10:58:13.192356+00	t	\\xfd9f16bd772c5682ecb3f6b0a21efed5581a85316770ab8d620b38346e9319ae239ef784e8eb46735d6be735e7b3b5be	2602804
20260508093314	idempotency key	2027-01-02 10:58:13.195046+00	t	\\xf2686534e1abbba2fcde715c1ca724e7937a4e1f49d6a9a462ed4f1c2e8b83518f4f78868a111d6451afba770207c2d0	486349
20260605000000	confine generate ulid to apalis	2027-01-02 10:58:13.195605+00	t	\\xc56dbd61156387934579af19b51ba95bd0cbe203f9528f0cd619c191730788858eca89044a7aa0622d308b9a3028e2c5	3297005
20260824233636	streamline indices	2027-01-02 10:58:13.199001+00	t	\\x09c57f5bd9cce210564e8b12da0520289290ad729ef4205cdd55bd2a60ac85f889df8c23b20a4a01d959f0c8b5775a6d	1311508
20260826101335	metadata hstore	2027-01-02 10:58:13.200404+00	t	\\xcc38c9e6fd38157b443f6dd584e322405d49dedfd3a60867604102078a99320f97279e6c244cb87f84152ab9be7d41be	13482915
20260902075949	remove pl in get jobs	2027-01-02 10:58:13.214113+00	t	\\x0dc0483d69bf530508d451bec9346f7d14be68c37308b130910462d130cab0827eb2825d20072105c83ae3a66ed82c6b	511697
\.


--
-- Data for Name: jobs; Type: TABLE DATA; Schema: apalis; Owner: -
--

COPY apalis.jobs (job, id, job_type, status, attempts, max_attempts, run_at, last_result, lock_at, lock_by, done_at, priority, idempotency_key, metadata) FROM stdin;
\\x7b226a6f62223a2230314d424230534e5950575033504b344d313553355354544553222c226261746368223a2230316132643630632d643736622d373137642d383865622d616162376532353230663764222c226669727374223a312c226c617374223a327d	01MBB0SNYPWP3PK4M15S5STTES	crms-batches	Pending	0	25	2027-01-02 10:58:15.636121+00	\N	\N	\N	\N	2147483647	01a2d60c-d76b-717d-88eb-aab7e2520f7d/1	\N
\.


--
-- Data for Name: workers; Type: TABLE DATA; Schema: apalis; Owner: -
--

COPY apalis.workers (id, worker_type, storage_name, layers, last_seen, started_at) FROM stdin;
01MBB0SN8VMRNM1WFNZE7NBSZC	crms-batches	PgStorage	tower::limit::concurrency::service::ConcurrencyLimit<apalis_core::worker::lifecycle::LifecycleService<apalis_core::task::task_fn::TaskFn<crms_service::batches::worker::<impl crms_service::service::Service>::work_a_shift::{{closure}}::{{closure}}, crms_store::batches::queue::Chunk, ()>>>	2027-01-02 10:58:14+00	\N
\.


--
-- Data for Name: _sqlx_migrations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) FROM stdin;
1	initial	2027-01-02 10:58:13.111549+00	t	\\xce13292e80f19ec89dac1cf7cc07e378d63e50b039797132a8f2ba93c797520bf994e49dba4e25295aaddfe74967259e	28384506
\.


--
-- Data for Name: api_keys; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.api_keys (id, tenant, name, role, token_hash, created_at, revoked_at) FROM stdin;
01a2d60c-ceab-70f2-ab1f-b4f7d4b4d24c	default	operator	operator	\\x58c9cbf02c9aeb18bb6ffcbafc4bb7e71b7108717df98cb896c0ac0d93c12361	1798887493291	\N
01a2d60c-cee3-7335-9eda-13bea3f7ec0f	acme	acme	admin	\\xf60c9aa6d6b7a32cd9a9856036ce2f2e0b6f1a0235ec45d42c6c2bb3d5f56fd8	1798887493347	\N
01a2d60c-cee9-718b-bdd5-15b7385a9395	globex	globex	admin	\\x1b97a8aa2348eb927c0a8c036520b38ebf788dee68511fa07f337b83659a0dbc	1798887493353	\N
01a2d60c-ceec-7247-9247-28e1e17accee	acme	author	author	\\x9331ab6e9df09039e969ab71713eeaef789a23e1f157ae8a7d25ce662d8fe2c3	1798887493356	\N
01a2d60c-cef0-7424-8f92-d1f88bc21857		gateway	renderer	\\xc474f5fa101e2d17ed7fa5594fbff7f3e1575262eefe5aaac76091ef1bef4064	1798887493360	\N
01a2d60c-cef7-70f9-8611-a4dcee6cfeea	acme	revoked	renderer	\\x51dfb4c3a3841f7987550a7ace193c34ae4fc22e30817f28551d972980b61e61	1798887493367	1798887493378
\.


--
-- Data for Name: audit_records; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.audit_records (id, tenant, class, user_name, problem_key, resolved, entry) FROM stdin;
01a2d60c-ce7b-77fd-8081-20a5c7151759		succeeded			0	{"timestamp":"2027-01-02T10:58:13.243Z","task":"sweep","status":null,"tenant":null,"user":null,"sessionId":null,"keyId":null,"component":"crms","host":"vm","outcome":"succeeded","durationMs":80.322}
01a2d60c-ced5-754e-8bd6-5c9337d3125a	*	succeeded	operator		0	{"timestamp":"2027-01-02T10:58:13.333Z","requestId":"01a2d60c-ced5-754e-8bd6-5c9337d3125a","method":"POST","path":"/crms/tenants","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":201,"tenant":"default","user":"operator","sessionId":null,"keyId":"01a2d60c-ceab-70f2-ab1f-b4f7d4b4d24c","component":"crms","host":"vm","outcome":"succeeded","durationMs":1.921}
01a2d60c-cedf-7650-a652-50a52fea2146	*	succeeded	operator		0	{"timestamp":"2027-01-02T10:58:13.343Z","requestId":"01a2d60c-cedf-7650-a652-50a52fea2146","method":"POST","path":"/crms/tenants/acme/keys","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":201,"tenant":"default","user":"operator","sessionId":null,"keyId":"01a2d60c-ceab-70f2-ab1f-b4f7d4b4d24c","component":"crms","host":"vm","outcome":"succeeded","durationMs":4.265}
01a2d60c-cee5-73c1-abbd-42f421ab1ff2	*	succeeded	operator		0	{"timestamp":"2027-01-02T10:58:13.349Z","requestId":"01a2d60c-cee5-73c1-abbd-42f421ab1ff2","method":"POST","path":"/crms/tenants","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":201,"tenant":"default","user":"operator","sessionId":null,"keyId":"01a2d60c-ceab-70f2-ab1f-b4f7d4b4d24c","component":"crms","host":"vm","outcome":"succeeded","durationMs":0.954}
01a2d60c-cee7-73c6-9c34-9973ddcdee5d	*	succeeded	operator		0	{"timestamp":"2027-01-02T10:58:13.351Z","requestId":"01a2d60c-cee7-73c6-9c34-9973ddcdee5d","method":"POST","path":"/crms/tenants/globex/keys","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":201,"tenant":"default","user":"operator","sessionId":null,"keyId":"01a2d60c-ceab-70f2-ab1f-b4f7d4b4d24c","component":"crms","host":"vm","outcome":"succeeded","durationMs":4.04}
01a2d60c-ceeb-73f6-9718-ca89e0872aa9	*	succeeded	operator		0	{"timestamp":"2027-01-02T10:58:13.355Z","requestId":"01a2d60c-ceeb-73f6-9718-ca89e0872aa9","method":"POST","path":"/crms/tenants/acme/keys","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":201,"tenant":"default","user":"operator","sessionId":null,"keyId":"01a2d60c-ceab-70f2-ab1f-b4f7d4b4d24c","component":"crms","host":"vm","outcome":"succeeded","durationMs":3.119}
01a2d60c-ceef-7680-8a2a-a333cbd1080c	*	succeeded	operator		0	{"timestamp":"2027-01-02T10:58:13.359Z","requestId":"01a2d60c-ceef-7680-8a2a-a333cbd1080c","method":"POST","path":"/crms/service-keys","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":201,"tenant":"default","user":"operator","sessionId":null,"keyId":"01a2d60c-ceab-70f2-ab1f-b4f7d4b4d24c","component":"crms","host":"vm","outcome":"succeeded","durationMs":0.709}
01a2d60c-cef7-70f9-8611-a4db1edfcd78	*	succeeded	operator		0	{"timestamp":"2027-01-02T10:58:13.367Z","requestId":"01a2d60c-cef7-70f9-8611-a4db1edfcd78","method":"POST","path":"/crms/tenants/acme/keys","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":201,"tenant":"default","user":"operator","sessionId":null,"keyId":"01a2d60c-ceab-70f2-ab1f-b4f7d4b4d24c","component":"crms","host":"vm","outcome":"succeeded","durationMs":1.97}
01a2d60c-cef9-748e-b873-e57bbf5d46c0	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:13.369Z","requestId":"01a2d60c-cef9-748e-b873-e57bbf5d46c0","method":"DELETE","path":"/crms/tenants/acme/keys/01a2d60c-cef7-70f9-8611-a4dcee6cfeea","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":204,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":10.07}
01a2d60c-cf04-773a-9249-9471b466a892	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:13.380Z","requestId":"01a2d60c-cf04-773a-9249-9471b466a892","method":"POST","path":"/crms/tenants/acme/users","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":201,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":6.154}
01a2d60c-cf0b-700c-b0ff-5e92094c035d		succeeded			0	{"timestamp":"2027-01-02T10:58:13.387Z","requestId":"01a2d60c-cf0b-700c-b0ff-5e92094c035d","method":"GET","path":"/invitation","parameters":{"token":"…"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":null,"user":null,"sessionId":null,"keyId":null,"component":"crms","host":"vm","outcome":"succeeded","durationMs":0.995}
01a2d60c-cf0d-750d-bb16-e4a013cb7575	acme	succeeded	ann		0	{"timestamp":"2027-01-02T10:58:13.389Z","requestId":"01a2d60c-cf0d-750d-bb16-e4a013cb7575","method":"POST","path":"/invitation","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":303,"tenant":"acme","user":"ann","sessionId":"01a2d60c-d22c-77a8-b552-88ca3a2e225d","keyId":null,"component":"crms","host":"vm","outcome":"succeeded","durationMs":800.079}
01a2d60c-d233-707c-b939-94dc0d2ccfb7	acme	succeeded	ann		0	{"timestamp":"2027-01-02T10:58:14.195Z","requestId":"01a2d60c-d233-707c-b939-94dc0d2ccfb7","method":"GET","path":"/","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"ann","sessionId":"01a2d60c-d22c-77a8-b552-88ca3a2e225d","keyId":null,"component":"crms","host":"vm","outcome":"succeeded","durationMs":10.865}
01a2d60c-d248-7692-809e-86863a8ff5ac	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:14.216Z","requestId":"01a2d60c-d248-7692-809e-86863a8ff5ac","method":"PUT","path":"/crms/tenants/acme/profile","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":10.282}
01a2d60c-d25a-7781-8905-087fc5c93666	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:14.234Z","requestId":"01a2d60c-d25a-7781-8905-087fc5c93666","method":"PUT","path":"/crms/tenants/acme/profile","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":7.025}
01a2d60c-d263-7328-9930-6a63e3fe3764	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:14.243Z","requestId":"01a2d60c-d263-7328-9930-6a63e3fe3764","method":"POST","path":"/crms/templates/letter/revisions","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":201,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":11.563}
01a2d60c-d271-755d-821e-63485ee2dc06	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:14.257Z","requestId":"01a2d60c-d271-755d-821e-63485ee2dc06","method":"POST","path":"/crms/templates/letter/revisions","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":201,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":25.278}
01a2d60c-d28d-707c-a85c-c4c7dd30b2ff	acme	succeeded	author		0	{"timestamp":"2027-01-02T10:58:14.285Z","requestId":"01a2d60c-d28d-707c-a85c-c4c7dd30b2ff","method":"POST","path":"/crms/templates/letter/revisions","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":201,"tenant":"acme","user":"author","sessionId":null,"keyId":"01a2d60c-ceec-7247-9247-28e1e17accee","component":"crms","host":"vm","outcome":"succeeded","durationMs":15.556}
01a2d60c-d29f-7293-a28a-b2a9dd49ae73	acme	succeeded	author		0	{"timestamp":"2027-01-02T10:58:14.303Z","requestId":"01a2d60c-d29f-7293-a28a-b2a9dd49ae73","method":"POST","path":"/crms/templates/letter/revisions","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":201,"tenant":"acme","user":"author","sessionId":null,"keyId":"01a2d60c-ceec-7247-9247-28e1e17accee","component":"crms","host":"vm","outcome":"succeeded","durationMs":15.812}
01a2d60c-d2b2-704b-a74f-c94a5dda4fa4	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:14.322Z","requestId":"01a2d60c-d2b2-704b-a74f-c94a5dda4fa4","method":"POST","path":"/crms/templates/table/revisions","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":201,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":10.023}
01a2d60c-d2bf-77a7-b5e6-ab67739d12e8	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:14.335Z","requestId":"01a2d60c-d2bf-77a7-b5e6-ab67739d12e8","method":"POST","path":"/crms/templates/contract/revisions","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":201,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":46.55}
01a2d60c-d2ef-733b-9af3-819e749e46af	default	succeeded	operator		0	{"timestamp":"2027-01-02T10:58:14.383Z","requestId":"01a2d60c-d2ef-733b-9af3-819e749e46af","method":"POST","path":"/crms/templates/note/revisions","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":201,"tenant":"default","user":"operator","sessionId":null,"keyId":"01a2d60c-ceab-70f2-ab1f-b4f7d4b4d24c","component":"crms","host":"vm","outcome":"succeeded","durationMs":20.623}
01a2d60c-d305-7105-8e7c-643a1b04399f	default	succeeded	operator		0	{"timestamp":"2027-01-02T10:58:14.405Z","requestId":"01a2d60c-d305-7105-8e7c-643a1b04399f","method":"POST","path":"/crms/templates/forever/revisions","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":201,"tenant":"default","user":"operator","sessionId":null,"keyId":"01a2d60c-ceab-70f2-ab1f-b4f7d4b4d24c","component":"crms","host":"vm","outcome":"succeeded","durationMs":25.824}
01a2d60c-d321-720c-8d04-b36c1e8e4d1b	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:14.433Z","requestId":"01a2d60c-d321-720c-8d04-b36c1e8e4d1b","method":"POST","path":"/crms/templates/e-invoice/revisions","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":201,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":14.467}
01a2d60c-d331-7354-b69b-cb39214db7b0	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:14.449Z","requestId":"01a2d60c-d331-7354-b69b-cb39214db7b0","method":"PUT","path":"/crms/tenants/acme/retention","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":3.584}
01a2d60c-d337-71ef-ad1a-da4b87dfa662	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:14.455Z","requestId":"01a2d60c-d337-71ef-ad1a-da4b87dfa662","method":"POST","path":"/crms/render","parameters":{"template":"letter"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":127.876}
01a2d60c-d3bb-7196-bd21-cb08488159eb	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:14.587Z","requestId":"01a2d60c-d3bb-7196-bd21-cb08488159eb","method":"PATCH","path":"/crms/documents/01a2d60c-d360-761e-8e5e-cf29f7231f63","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":23.766}
01a2d60c-d3db-71a1-a27d-9341aa84efc9	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:14.619Z","requestId":"01a2d60c-d3db-71a1-a27d-9341aa84efc9","method":"POST","path":"/crms/render","parameters":{"template":"letter"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":28.927}
01a2d60c-d3fb-74f2-99d5-98296e13a9d0	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:14.651Z","requestId":"01a2d60c-d3fb-74f2-99d5-98296e13a9d0","method":"POST","path":"/crms/render","parameters":{"template":"letter"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":6.585}
01a2d60c-d405-755a-88bb-aa85be83a35c	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:14.661Z","requestId":"01a2d60c-d405-755a-88bb-aa85be83a35c","method":"DELETE","path":"/crms/documents/01a2d60c-d3fc-76c7-999c-573b035964cf/payload","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":204,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":25.503}
01a2d60c-d420-7263-8472-3f690c8df3c8	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:14.688Z","requestId":"01a2d60c-d420-7263-8472-3f690c8df3c8","method":"POST","path":"/crms/seal/keys","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":201,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":7.615}
01a2d60c-d429-70fb-98df-932016c12d49	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:14.697Z","requestId":"01a2d60c-d429-70fb-98df-932016c12d49","method":"POST","path":"/crms/render","parameters":{"template":"table"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":24.173}
01a2d60c-d46f-7264-b8b2-79c17ee1a874	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:14.767Z","requestId":"01a2d60c-d46f-7264-b8b2-79c17ee1a874","method":"POST","path":"/crms/seal/keys","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":201,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":10.526}
01a2d60c-d4a7-7385-b74f-9f37a7408122	globex	succeeded	globex		0	{"timestamp":"2027-01-02T10:58:14.823Z","requestId":"01a2d60c-d4a7-7385-b74f-9f37a7408122","method":"POST","path":"/crms/seal/keys","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":201,"tenant":"globex","user":"globex","sessionId":null,"keyId":"01a2d60c-cee9-718b-bdd5-15b7385a9395","component":"crms","host":"vm","outcome":"succeeded","durationMs":18.091}
01a2d60c-d4bf-7722-ab8b-9deb0dc1b953	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:14.847Z","requestId":"01a2d60c-d4bf-7722-ab8b-9deb0dc1b953","method":"POST","path":"/crms/render","parameters":{"template":"e-invoice"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":38.928}
01a2d60c-d4e7-7689-9904-95265108bf34	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:14.887Z","requestId":"01a2d60c-d4e7-7689-9904-95265108bf34","method":"POST","path":"/crms/batches","parameters":{"template":"note"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":202,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":53.206}
01a2d60c-d547-7087-ad36-4c6f06ca8692	acme	refused	acme	template-render-failed	0	{"timestamp":"2027-01-02T10:58:14.983Z","task":"batch-item","status":null,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"refused","durationMs":0.0,"key":"template-render-failed|1|4","exceptionId":"01a2d60c-d538-70e9-a7a9-06b4f3df5170","origin":null,"stackTrace":null}
01a2d60c-d538-70e9-a7a9-06b4f3df5170	acme	client	acme	template-render-failed	0	{"timestamp":"2027-01-02T10:58:14.983Z","task":"batch-item","status":null,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","activityId":"01a2d60c-d547-7087-ad36-4c6f06ca8692","permissions":[],"type":"client","key":"template-render-failed|1|4","message":"The template failed","details":"line 1, column 4: <p>${1 / n}","hint":"Test the divisor first, as in (count == 0)?then(0, total / count)"}
01a2d60c-d52b-71da-af56-55c43f3c2f4f	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:14.955Z","task":"batch","status":null,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":28.11}
01a2d60c-d51e-749b-8314-7f19a780dc86	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:14.942Z","requestId":"01a2d60c-d51e-749b-8314-7f19a780dc86","method":"POST","path":"/crms/batches","parameters":{"template":"note"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":202,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":49.321}
01a2d60c-d553-72ee-8876-8c56a1a50f00	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:14.995Z","requestId":"01a2d60c-d553-72ee-8876-8c56a1a50f00","method":"GET","path":"/crms/batches","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":1.59}
01a2d60c-d55d-7427-989c-41193a555622	acme	refused	acme	template-render-failed	0	{"timestamp":"2027-01-02T10:58:15.005Z","task":"batch-item","status":null,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"refused","durationMs":0.0,"key":"template-render-failed|1|4","exceptionId":"01a2d60c-d558-7054-83d4-88623d53e9e8","origin":null,"stackTrace":null}
01a2d60c-d558-7054-83d4-88623d53e9e8	acme	client	acme	template-render-failed	0	{"timestamp":"2027-01-02T10:58:15.005Z","task":"batch-item","status":null,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","activityId":"01a2d60c-d55d-7427-989c-41193a555622","permissions":[],"type":"client","key":"template-render-failed|1|4","message":"The template failed","details":"line 1, column 4: <p>${1 / n}","hint":"Test the divisor first, as in (count == 0)?then(0, total / count)"}
01a2d60c-d548-73c5-a1fe-7c5ae7d06e5c	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:14.984Z","task":"batch","status":null,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":21.209}
01a2d60c-d589-75ed-a3c7-1205483526ea	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.049Z","requestId":"01a2d60c-d589-75ed-a3c7-1205483526ea","method":"GET","path":"/crms/batches","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":6.345}
01a2d60c-d590-74e9-954e-40a611ffd276	*	succeeded	operator		0	{"timestamp":"2027-01-02T10:58:15.056Z","requestId":"01a2d60c-d590-74e9-954e-40a611ffd276","method":"GET","path":"/crms/tenants","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"default","user":"operator","sessionId":null,"keyId":"01a2d60c-ceab-70f2-ab1f-b4f7d4b4d24c","component":"crms","host":"vm","outcome":"succeeded","durationMs":2.53}
01a2d60c-d59b-75de-bda7-6112de40d2ba	*	succeeded	operator		0	{"timestamp":"2027-01-02T10:58:15.067Z","requestId":"01a2d60c-d59b-75de-bda7-6112de40d2ba","method":"GET","path":"/crms/service-keys","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"default","user":"operator","sessionId":null,"keyId":"01a2d60c-ceab-70f2-ab1f-b4f7d4b4d24c","component":"crms","host":"vm","outcome":"succeeded","durationMs":0.897}
01a2d60c-d59c-714f-80be-b5039f1621b7	default	succeeded	operator		0	{"timestamp":"2027-01-02T10:58:15.068Z","requestId":"01a2d60c-d59c-714f-80be-b5039f1621b7","method":"GET","path":"/crms/tenants/default/keys","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"default","user":"operator","sessionId":null,"keyId":"01a2d60c-ceab-70f2-ab1f-b4f7d4b4d24c","component":"crms","host":"vm","outcome":"succeeded","durationMs":5.713}
01a2d60c-d5a3-776b-bccb-e635511b0632	default	succeeded	operator		0	{"timestamp":"2027-01-02T10:58:15.075Z","requestId":"01a2d60c-d5a3-776b-bccb-e635511b0632","method":"GET","path":"/crms/tenants/default/users","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"default","user":"operator","sessionId":null,"keyId":"01a2d60c-ceab-70f2-ab1f-b4f7d4b4d24c","component":"crms","host":"vm","outcome":"succeeded","durationMs":4.532}
01a2d60c-d5a8-72f7-8dd2-d39fb9412839	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.080Z","requestId":"01a2d60c-d5a8-72f7-8dd2-d39fb9412839","method":"GET","path":"/crms/tenants/acme/keys","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":6.369}
01a2d60c-d5af-70db-bf69-3096173f1aba	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.087Z","requestId":"01a2d60c-d5af-70db-bf69-3096173f1aba","method":"GET","path":"/crms/tenants/acme/users","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":0.917}
01a2d60c-d5b1-77e9-9cb5-33f8c622b265	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.089Z","requestId":"01a2d60c-d5b1-77e9-9cb5-33f8c622b265","method":"GET","path":"/crms/tenants/acme/retention","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":0.357}
01a2d60c-d5b6-74fb-8fd2-f69ede71621e	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.094Z","requestId":"01a2d60c-d5b6-74fb-8fd2-f69ede71621e","method":"GET","path":"/crms/tenants/acme/profile","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":4.483}
01a2d60c-d5bc-7036-b7f9-d7ccee8a3427	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.100Z","requestId":"01a2d60c-d5bc-7036-b7f9-d7ccee8a3427","method":"GET","path":"/crms/tenants/acme/profile/versions","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":0.837}
01a2d60c-d5c0-77a1-94f7-802be2f6efc7	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.104Z","requestId":"01a2d60c-d5c0-77a1-94f7-802be2f6efc7","method":"GET","path":"/crms/tenants/acme/profile/versions/1","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":2.828}
01a2d60c-d5c5-7129-a71a-4041e7e11bac	acme	succeeded	author		0	{"timestamp":"2027-01-02T10:58:15.109Z","requestId":"01a2d60c-d5c5-7129-a71a-4041e7e11bac","method":"GET","path":"/crms/templates","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"author","sessionId":null,"keyId":"01a2d60c-ceec-7247-9247-28e1e17accee","component":"crms","host":"vm","outcome":"succeeded","durationMs":6.213}
01a2d60c-d5cc-728f-8fad-e233dfad0b10	acme	succeeded	author		0	{"timestamp":"2027-01-02T10:58:15.116Z","requestId":"01a2d60c-d5cc-728f-8fad-e233dfad0b10","method":"GET","path":"/crms/templates/contract/revisions","parameters":{"scope":"tenant"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"author","sessionId":null,"keyId":"01a2d60c-ceec-7247-9247-28e1e17accee","component":"crms","host":"vm","outcome":"succeeded","durationMs":5.387}
01a2d60c-d5d7-73f5-aba7-ce636c0403de	acme	succeeded	author		0	{"timestamp":"2027-01-02T10:58:15.127Z","requestId":"01a2d60c-d5d7-73f5-aba7-ce636c0403de","method":"GET","path":"/crms/templates/contract/revisions/1","parameters":{"scope":"tenant"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"author","sessionId":null,"keyId":"01a2d60c-ceec-7247-9247-28e1e17accee","component":"crms","host":"vm","outcome":"succeeded","durationMs":21.08}
01a2d60c-d5ed-771d-9bca-2223abbd20eb	acme	succeeded	author		0	{"timestamp":"2027-01-02T10:58:15.149Z","requestId":"01a2d60c-d5ed-771d-9bca-2223abbd20eb","method":"GET","path":"/crms/templates/e-invoice/revisions","parameters":{"scope":"tenant"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"author","sessionId":null,"keyId":"01a2d60c-ceec-7247-9247-28e1e17accee","component":"crms","host":"vm","outcome":"succeeded","durationMs":2.763}
01a2d60c-d5f1-7779-a963-3901384f3cb0	acme	succeeded	author		0	{"timestamp":"2027-01-02T10:58:15.153Z","requestId":"01a2d60c-d5f1-7779-a963-3901384f3cb0","method":"GET","path":"/crms/templates/e-invoice/revisions/1","parameters":{"scope":"tenant"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"author","sessionId":null,"keyId":"01a2d60c-ceec-7247-9247-28e1e17accee","component":"crms","host":"vm","outcome":"succeeded","durationMs":4.235}
01a2d60c-d5f6-7506-8e73-74c9606d3607	acme	succeeded	author		0	{"timestamp":"2027-01-02T10:58:15.158Z","requestId":"01a2d60c-d5f6-7506-8e73-74c9606d3607","method":"GET","path":"/crms/templates/letter/revisions","parameters":{"scope":"tenant"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"author","sessionId":null,"keyId":"01a2d60c-ceec-7247-9247-28e1e17accee","component":"crms","host":"vm","outcome":"succeeded","durationMs":9.158}
01a2d60c-d600-7607-89c9-f03ac1c8df93	acme	succeeded	author		0	{"timestamp":"2027-01-02T10:58:15.168Z","requestId":"01a2d60c-d600-7607-89c9-f03ac1c8df93","method":"GET","path":"/crms/templates/letter/revisions/3","parameters":{"scope":"tenant"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"author","sessionId":null,"keyId":"01a2d60c-ceec-7247-9247-28e1e17accee","component":"crms","host":"vm","outcome":"succeeded","durationMs":1.163}
01a2d60c-d602-7277-b2eb-cd14ba29cdf6	acme	succeeded	author		0	{"timestamp":"2027-01-02T10:58:15.170Z","requestId":"01a2d60c-d602-7277-b2eb-cd14ba29cdf6","method":"GET","path":"/crms/templates/letter/revisions/2","parameters":{"scope":"tenant"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"author","sessionId":null,"keyId":"01a2d60c-ceec-7247-9247-28e1e17accee","component":"crms","host":"vm","outcome":"succeeded","durationMs":1.57}
01a2d60c-d606-742f-8519-8a1c3fd51474	acme	succeeded	author		0	{"timestamp":"2027-01-02T10:58:15.174Z","requestId":"01a2d60c-d606-742f-8519-8a1c3fd51474","method":"GET","path":"/crms/templates/letter/revisions/1","parameters":{"scope":"tenant"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"author","sessionId":null,"keyId":"01a2d60c-ceec-7247-9247-28e1e17accee","component":"crms","host":"vm","outcome":"succeeded","durationMs":0.675}
01a2d60c-d609-72b2-bbf2-0a2518f5d382	acme	succeeded	author		0	{"timestamp":"2027-01-02T10:58:15.177Z","requestId":"01a2d60c-d609-72b2-bbf2-0a2518f5d382","method":"GET","path":"/crms/templates/letter/revisions","parameters":{"scope":"user"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"author","sessionId":null,"keyId":"01a2d60c-ceec-7247-9247-28e1e17accee","component":"crms","host":"vm","outcome":"succeeded","durationMs":9.29}
01a2d60c-d613-73b3-9759-79716f3d4def	acme	succeeded	author		0	{"timestamp":"2027-01-02T10:58:15.187Z","requestId":"01a2d60c-d613-73b3-9759-79716f3d4def","method":"GET","path":"/crms/templates/letter/revisions/1","parameters":{"scope":"user"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"author","sessionId":null,"keyId":"01a2d60c-ceec-7247-9247-28e1e17accee","component":"crms","host":"vm","outcome":"succeeded","durationMs":1.22}
01a2d60c-d615-74ba-9667-ee50dd685cc4	acme	succeeded	author		0	{"timestamp":"2027-01-02T10:58:15.189Z","requestId":"01a2d60c-d615-74ba-9667-ee50dd685cc4","method":"GET","path":"/crms/templates/note/revisions","parameters":{"scope":"system"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"author","sessionId":null,"keyId":"01a2d60c-ceec-7247-9247-28e1e17accee","component":"crms","host":"vm","outcome":"succeeded","durationMs":1.753}
01a2d60c-d51b-7190-9e5a-86dbbd68f1a1		succeeded			0	{"timestamp":"2027-01-02T10:58:14.939Z","task":"batches","status":null,"tenant":null,"user":null,"sessionId":null,"keyId":null,"component":"crms","host":"vm","outcome":"succeeded","durationMs":256.168}
01a2d60c-d618-7629-a301-3d198edc9fbe	acme	succeeded	author		0	{"timestamp":"2027-01-02T10:58:15.192Z","requestId":"01a2d60c-d618-7629-a301-3d198edc9fbe","method":"GET","path":"/crms/templates/note/revisions/1","parameters":{"scope":"system"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"author","sessionId":null,"keyId":"01a2d60c-ceec-7247-9247-28e1e17accee","component":"crms","host":"vm","outcome":"succeeded","durationMs":10.762}
01a2d60c-d623-70ee-8f96-7e45db1b5e1e	acme	succeeded	author		0	{"timestamp":"2027-01-02T10:58:15.203Z","requestId":"01a2d60c-d623-70ee-8f96-7e45db1b5e1e","method":"GET","path":"/crms/templates/table/revisions","parameters":{"scope":"tenant"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"author","sessionId":null,"keyId":"01a2d60c-ceec-7247-9247-28e1e17accee","component":"crms","host":"vm","outcome":"succeeded","durationMs":3.697}
01a2d60c-d628-7325-a604-263b4e939a15	acme	succeeded	author		0	{"timestamp":"2027-01-02T10:58:15.208Z","requestId":"01a2d60c-d628-7325-a604-263b4e939a15","method":"GET","path":"/crms/templates/table/revisions/1","parameters":{"scope":"tenant"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"author","sessionId":null,"keyId":"01a2d60c-ceec-7247-9247-28e1e17accee","component":"crms","host":"vm","outcome":"succeeded","durationMs":3.113}
01a2d60c-d62b-7515-b238-d100743c401d	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.211Z","requestId":"01a2d60c-d62b-7515-b238-d100743c401d","method":"GET","path":"/crms/templates/letter/export","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":4.107}
01a2d60c-d633-7005-b44a-bc214f57f76e	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.219Z","requestId":"01a2d60c-d633-7005-b44a-bc214f57f76e","method":"POST","path":"/crms/render","parameters":{"template":"letter"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":3.625}
01a2d60c-d63b-717a-81b6-4b49a3d0dbb4	acme	succeeded	author		0	{"timestamp":"2027-01-02T10:58:15.227Z","requestId":"01a2d60c-d63b-717a-81b6-4b49a3d0dbb4","method":"POST","path":"/crms/render","parameters":{"template":"letter"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"author","sessionId":null,"keyId":"01a2d60c-ceec-7247-9247-28e1e17accee","component":"crms","host":"vm","outcome":"succeeded","durationMs":1.64}
01a2d60c-d63d-738d-9fb8-d3557e548f29	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.229Z","requestId":"01a2d60c-d63d-738d-9fb8-d3557e548f29","method":"POST","path":"/crms/render","parameters":{"template":"table"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":6.671}
01a2d60c-d644-700c-a210-ba35ff0a6668	acme	succeeded	gateway		0	{"timestamp":"2027-01-02T10:58:15.236Z","requestId":"01a2d60c-d644-700c-a210-ba35ff0a6668","method":"POST","path":"/crms/render","parameters":{"template":"note"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"gateway","sessionId":null,"keyId":"01a2d60c-cef0-7424-8f92-d1f88bc21857","component":"crms","host":"vm","outcome":"succeeded","durationMs":1.538}
01a2d60c-d64b-7221-bf27-859a672c8afd	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.243Z","requestId":"01a2d60c-d64b-7221-bf27-859a672c8afd","method":"GET","path":"/crms/documents","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":4.708}
01a2d60c-d652-74ec-8c15-61f23b1853e9	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.250Z","requestId":"01a2d60c-d652-74ec-8c15-61f23b1853e9","method":"GET","path":"/crms/documents/01a2d60c-d537-7517-9646-1914426cf13b","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":6.869}
01a2d60c-d65a-7476-9e73-c1d3f12f629b	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.258Z","requestId":"01a2d60c-d65a-7476-9e73-c1d3f12f629b","method":"GET","path":"/crms/documents/01a2d60c-d537-7517-9646-1914426cf13b/content","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":1.231}
01a2d60c-d65f-7276-b2e0-fb6596aa0030	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.263Z","requestId":"01a2d60c-d65f-7276-b2e0-fb6596aa0030","method":"GET","path":"/crms/documents/01a2d60c-d537-7517-9646-1914426cf13b/signature","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":0.939}
01a2d60c-d662-73fe-bfb2-d574cd8c045a	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.267Z","requestId":"01a2d60c-d662-73fe-bfb2-d574cd8c045a","method":"GET","path":"/crms/documents/01a2d60c-d532-720a-aa07-a5aa4ac98c73","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":13.756}
01a2d60c-d671-7569-a397-ff0f8a490caf	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.281Z","requestId":"01a2d60c-d671-7569-a397-ff0f8a490caf","method":"GET","path":"/crms/documents/01a2d60c-d532-720a-aa07-a5aa4ac98c73/content","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":0.895}
01a2d60c-d717-75eb-9698-850aac213bfa	default	refused	operator	render-interrupted	0	{"timestamp":"2027-01-02T10:58:15.447Z","requestId":"01a2d60c-d717-75eb-9698-850aac213bfa","method":"POST","path":"/crms/render","parameters":{"template":"forever"},"clientAddress":"127.0.0.1","userAgent":null,"status":503,"tenant":"default","user":"operator","sessionId":null,"keyId":"01a2d60c-ceab-70f2-ab1f-b4f7d4b4d24c","component":"crms","host":"vm","outcome":"refused","durationMs":1225.961,"key":"render-interrupted","exceptionId":"01a2d60c-dbe1-73b3-b307-1e86a5942646","origin":null,"stackTrace":null}
01a2d60c-dbe1-73b3-b307-1e86a5942646	default	client	operator	render-interrupted	0	{"timestamp":"2027-01-02T10:58:15.447Z","requestId":"01a2d60c-d717-75eb-9698-850aac213bfa","method":"POST","path":"/crms/render","parameters":{"template":"forever"},"clientAddress":"127.0.0.1","userAgent":null,"status":503,"tenant":"default","user":"operator","sessionId":null,"keyId":"01a2d60c-ceab-70f2-ab1f-b4f7d4b4d24c","component":"crms","host":"vm","activityId":"01a2d60c-d717-75eb-9698-850aac213bfa","permissions":["introspect","render","render-final","read-documents","manage-documents","read-templates","write-templates","manage-tenant","manage-seals","manage-keys","manage-users","read-activities","manage-exceptions","read-metrics","operate"],"type":"client","key":"render-interrupted","message":"The render was interrupted","details":"the server shut down before it had the answer","hint":"Send the request again"}
01a2d60c-d677-737d-9a37-0edf165bb792	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.287Z","requestId":"01a2d60c-d677-737d-9a37-0edf165bb792","method":"GET","path":"/crms/documents/01a2d60c-d532-720a-aa07-a5aa4ac98c73/signature","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":11.732}
01a2d60c-d683-73a6-9924-af923160100a	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.299Z","requestId":"01a2d60c-d683-73a6-9924-af923160100a","method":"GET","path":"/crms/documents/01a2d60c-d4c6-779d-82be-b0e35065c3a2","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":7.676}
01a2d60c-d68c-748d-8ab6-8c3e23b381b6	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.308Z","requestId":"01a2d60c-d68c-748d-8ab6-8c3e23b381b6","method":"GET","path":"/crms/documents/01a2d60c-d4c6-779d-82be-b0e35065c3a2/content","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":1.393}
01a2d60c-d692-710c-98c7-0037012f5f90	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.314Z","requestId":"01a2d60c-d692-710c-98c7-0037012f5f90","method":"GET","path":"/crms/documents/01a2d60c-d433-7519-8a04-c76f20ffadaf","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":15.59}
01a2d60c-d6a3-708b-98bf-1fe9e6bb4acd	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.331Z","requestId":"01a2d60c-d6a3-708b-98bf-1fe9e6bb4acd","method":"GET","path":"/crms/documents/01a2d60c-d433-7519-8a04-c76f20ffadaf/content","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":1.261}
01a2d60c-d6a5-77db-9bb2-a117959bed7f	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.333Z","requestId":"01a2d60c-d6a5-77db-9bb2-a117959bed7f","method":"GET","path":"/crms/documents/01a2d60c-d433-7519-8a04-c76f20ffadaf/signature","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":1.016}
01a2d60c-d6a7-70ce-8ed6-450b5b6de4c3	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.335Z","requestId":"01a2d60c-d6a7-70ce-8ed6-450b5b6de4c3","method":"GET","path":"/crms/documents/01a2d60c-d3fc-76c7-999c-573b035964cf","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":4.541}
01a2d60c-d6ac-72dd-896a-a8310b5927ce	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.340Z","requestId":"01a2d60c-d6ac-72dd-896a-a8310b5927ce","method":"GET","path":"/crms/documents/01a2d60c-d3fc-76c7-999c-573b035964cf/content","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":0.671}
01a2d60c-d6b3-70da-a90a-2bc0ed9e3788	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.347Z","requestId":"01a2d60c-d6b3-70da-a90a-2bc0ed9e3788","method":"GET","path":"/crms/documents/01a2d60c-d3fc-76c7-999c-573b035964cf/signature","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":0.815}
01a2d60c-d6b5-77ef-a329-fcec10e40138	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.349Z","requestId":"01a2d60c-d6b5-77ef-a329-fcec10e40138","method":"GET","path":"/crms/documents/01a2d60c-d360-761e-8e5e-cf29f7231f63","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":10.299}
01a2d60c-d6c0-71b8-84ba-3f2d9957e71b	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.360Z","requestId":"01a2d60c-d6c0-71b8-84ba-3f2d9957e71b","method":"GET","path":"/crms/documents/01a2d60c-d360-761e-8e5e-cf29f7231f63/content","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":1.281}
01a2d60c-d6c6-7448-8141-4f865802c560	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.366Z","requestId":"01a2d60c-d6c6-7448-8141-4f865802c560","method":"GET","path":"/crms/documents/01a2d60c-d360-761e-8e5e-cf29f7231f63/payload","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":0.876}
01a2d60c-d6c8-750c-8b4d-c45df7fb4497	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.368Z","requestId":"01a2d60c-d6c8-750c-8b4d-c45df7fb4497","method":"GET","path":"/crms/documents","parameters":{"label":"customer=4711"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":4.404}
01a2d60c-d6cd-7745-8531-9e710228e7a7	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.373Z","requestId":"01a2d60c-d6cd-7745-8531-9e710228e7a7","method":"GET","path":"/crms/documents","parameters":{"reference":"R-2"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":8.057}
01a2d60c-d6df-71ab-94ef-2e4c5f3905e0	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.391Z","requestId":"01a2d60c-d6df-71ab-94ef-2e4c5f3905e0","method":"GET","path":"/crms/documents","parameters":{"template":"table"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":1.8}
01a2d60c-d6e2-71d7-be97-4d092edd20c2	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.394Z","requestId":"01a2d60c-d6e2-71d7-be97-4d092edd20c2","method":"GET","path":"/crms/seal/keys","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":1.685}
01a2d60c-d6e7-73b0-8f51-1f3dd4fb1eaa	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.399Z","requestId":"01a2d60c-d6e7-73b0-8f51-1f3dd4fb1eaa","method":"GET","path":"/crms/seal/certificate","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":0.151}
01a2d60c-d6e7-73b0-8f51-1f3ecefc770f	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.399Z","requestId":"01a2d60c-d6e7-73b0-8f51-1f3ecefc770f","method":"GET","path":"/crms/batches","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":0.871}
01a2d60c-d6eb-7057-910d-dff6f8eeaaa9	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.403Z","requestId":"01a2d60c-d6eb-7057-910d-dff6f8eeaaa9","method":"GET","path":"/crms/batches/01a2d60c-d520-7009-ac97-ee8e1a2c0102/items","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":4.455}
01a2d60c-d6f0-7471-ae12-4c0370fb68db	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.408Z","requestId":"01a2d60c-d6f0-7471-ae12-4c0370fb68db","method":"GET","path":"/crms/batches/01a2d60c-d4eb-738a-a3fd-aa8713834055/items","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":1.068}
01a2d60c-d6f7-70be-a302-da35b9197716	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.415Z","requestId":"01a2d60c-d6f7-70be-a302-da35b9197716","method":"GET","path":"/crms/activities","parameters":{"limit":"200","until":"2027-01-02T10:58:15.056234Z"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":17.862}
01a2d60c-d70e-73b2-9700-ec14ae46a355	acme	succeeded	acme		0	{"timestamp":"2027-01-02T10:58:15.438Z","requestId":"01a2d60c-d70e-73b2-9700-ec14ae46a355","method":"GET","path":"/crms/exceptions","parameters":{"limit":"200","until":"2027-01-02T10:58:15.056234Z"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"acme","user":"acme","sessionId":null,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","component":"crms","host":"vm","outcome":"succeeded","durationMs":3.781}
01a2d60c-d716-71c0-92fd-e228bead2070	*	succeeded	operator		0	{"timestamp":"2027-01-02T10:58:15.446Z","requestId":"01a2d60c-d716-71c0-92fd-e228bead2070","method":"GET","path":"/crms/load","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"default","user":"operator","sessionId":null,"keyId":"01a2d60c-ceab-70f2-ab1f-b4f7d4b4d24c","component":"crms","host":"vm","outcome":"succeeded","durationMs":0.198}
01a2d60c-d75b-77b0-847a-f4a5f6ca69db	*	succeeded	operator		0	{"timestamp":"2027-01-02T10:58:15.515Z","requestId":"01a2d60c-d75b-77b0-847a-f4a5f6ca69db","method":"GET","path":"/crms/load","parameters":{},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":200,"tenant":"default","user":"operator","sessionId":null,"keyId":"01a2d60c-ceab-70f2-ab1f-b4f7d4b4d24c","component":"crms","host":"vm","outcome":"succeeded","durationMs":0.34}
01a2d60c-d75c-7429-9af2-93fb4d9cfc5d	globex	succeeded	globex		0	{"timestamp":"2027-01-02T10:58:15.516Z","requestId":"01a2d60c-d75c-7429-9af2-93fb4d9cfc5d","method":"POST","path":"/crms/batches","parameters":{"template":"note"},"clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","status":202,"tenant":"globex","user":"globex","sessionId":null,"keyId":"01a2d60c-cee9-718b-bdd5-15b7385a9395","component":"crms","host":"vm","outcome":"succeeded","durationMs":144.158}
\.


--
-- Data for Name: batch_items; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.batch_items (batch, number, state, size, source_row, reference, document, problem, content) FROM stdin;
01a2d60c-d4eb-738a-a3fd-aa8713834055	1	done	0	\N	B-1	01a2d60c-d532-720a-aa07-a5aa4ac98c73	\N	\N
01a2d60c-d4eb-738a-a3fd-aa8713834055	2	failed	41	\N	B-0	\N	{"id":"01a2d60c-d538-70e9-a7a9-06b4f3df5170","key":"template-render-failed","detail":"division by zero","hint":"Test the divisor first, as in (count == 0)?then(0, total / count)","position":{"line":1,"column":4},"sourceLine":"<p>${1 / n}","callChain":[],"violations":[]}	\\x7b227061796c6f6164223a207b226e223a20307d2c20227265666572656e6365223a2022422d30227d
01a2d60c-d4eb-738a-a3fd-aa8713834055	3	done	0	\N	B-2	01a2d60c-d537-7517-9646-1914426cf13b	\N	\N
01a2d60c-d520-7009-ac97-ee8e1a2c0102	1	done	211	\N	B-1	\N	\N	\\x3c21444f43545950452068746d6c3e0a3c68746d6c206c616e673d22656e2d5553223e3c686561643e3c6d65746120636861727365743d227574662d38223e3c6d65746120687474702d65717569763d22436f6e74656e742d53656375726974792d506f6c6963792220636f6e74656e743d227363726970742d73726320276e6f6e65273b206f626a6563742d73726320276e6f6e65273b206672616d652d73726320646174613a3b20626173652d75726920276e6f6e65273b20666f726d2d616374696f6e20276e6f6e6527223e3c703e31
01a2d60c-d520-7009-ac97-ee8e1a2c0102	2	failed	41	\N	B-0	\N	{"id":"01a2d60c-d558-7054-83d4-88623d53e9e8","key":"template-render-failed","detail":"division by zero","hint":"Test the divisor first, as in (count == 0)?then(0, total / count)","position":{"line":1,"column":4},"sourceLine":"<p>${1 / n}","callChain":[],"violations":[]}	\\x7b227061796c6f6164223a207b226e223a20307d2c20227265666572656e6365223a2022422d30227d
01a2d60c-d520-7009-ac97-ee8e1a2c0102	3	done	213	\N	B-2	\N	\N	\\x3c21444f43545950452068746d6c3e0a3c68746d6c206c616e673d22656e2d5553223e3c686561643e3c6d65746120636861727365743d227574662d38223e3c6d65746120687474702d65717569763d22436f6e74656e742d53656375726974792d506f6c6963792220636f6e74656e743d227363726970742d73726320276e6f6e65273b206f626a6563742d73726320276e6f6e65273b206672616d652d73726320646174613a3b20626173652d75726920276e6f6e65273b20666f726d2d616374696f6e20276e6f6e6527223e3c703e302e35
01a2d60c-d76b-717d-88eb-aab7e2520f7d	1	pending	41	\N	B-1	\N	\N	\\x7b227061796c6f6164223a207b226e223a20317d2c20227265666572656e6365223a2022422d31227d
01a2d60c-d76b-717d-88eb-aab7e2520f7d	2	pending	41	\N	B-2	\N	\N	\\x7b227061796c6f6164223a207b226e223a20327d2c20227265666572656e6365223a2022422d32227d
\.


--
-- Data for Name: batches; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.batches (id, tenant, owner, state, is_final, terms, total, done, failed, bytes, last_priority, created_at, ended_at, expires_at, cleared, idempotency_key, request_hash) FROM stdin;
01a2d60c-d76b-717d-88eb-aab7e2520f7d	globex	key/01a2d60c-cee9-718b-bdd5-15b7385a9395	running	1	{"template":"note","scope":"system","revision":1,"profileVersion":0,"format":"HTML","mode":"FINAL","caller":"globex","language":null,"timeZone":null,"allowClipped":false,"keyId":"01a2d60c-cee9-718b-bdd5-15b7385a9395","sessionId":null,"origin":{"activityId":"01a2d60c-d75c-7429-9af2-93fb4d9cfc5d","requestId":"01a2d60c-d75c-7429-9af2-93fb4d9cfc5d","clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","batchId":"01a2d60c-d76b-717d-88eb-aab7e2520f7d"}}	2	0	0	82	2147483647	1798887495583	\N	\N	0	\N	\N
01a2d60c-d4eb-738a-a3fd-aa8713834055	acme	key/01a2d60c-cee3-7335-9eda-13bea3f7ec0f	finished	1	{"template":"note","scope":"system","revision":1,"profileVersion":2,"format":"HTML","mode":"FINAL","caller":"acme","language":null,"timeZone":null,"allowClipped":false,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","sessionId":null,"origin":{"activityId":"01a2d60c-d4e7-7689-9904-95265108bf34","requestId":"01a2d60c-d4e7-7689-9904-95265108bf34","clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","batchId":"01a2d60c-d4eb-738a-a3fd-aa8713834055"}}	3	2	1	41	2147483647	1798887494903	1798887494977	4954647494973	0	FINAL	\\xc2c0b553d84e039437578ae8612f6f5c38bfd53f9d5f8b0d15cd97390eaa8fac
01a2d60c-d520-7009-ac97-ee8e1a2c0102	acme	key/01a2d60c-cee3-7335-9eda-13bea3f7ec0f	finished	0	{"template":"note","scope":"system","revision":1,"profileVersion":2,"format":"HTML","mode":"PREVIEW","caller":"acme","language":null,"timeZone":null,"allowClipped":false,"keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","sessionId":null,"origin":{"activityId":"01a2d60c-d51e-749b-8314-7f19a780dc86","requestId":"01a2d60c-d51e-749b-8314-7f19a780dc86","clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","batchId":"01a2d60c-d520-7009-ac97-ee8e1a2c0102"}}	3	2	1	465	2147483646	1798887494951	1798887495005	4954647495004	0	PREVIEW	\\xc3d98fa010c0556548a4c3f374e67de1e55a6b66a88ab37631afa411e571b0db
\.


--
-- Data for Name: document_events; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.document_events (tenant, document, id, entry) FROM stdin;
acme	01a2d60c-d360-761e-8e5e-cf29f7231f63	01a2d60c-d3c9-738e-9c0c-8732eb55b409	{"action":"held","timestamp":"2027-01-02T10:58:14.601Z","user":"acme","keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","sessionId":null,"host":"vm","activityId":"01a2d60c-d3bb-7196-bd21-cb08488159eb","requestId":"01a2d60c-d3bb-7196-bd21-cb08488159eb","clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","batchId":null}
acme	01a2d60c-d3fc-76c7-999c-573b035964cf	01a2d60c-d40b-762a-8e3e-a9a05ea21ed4	{"action":"payload-erased","timestamp":"2027-01-02T10:58:14.667Z","user":"acme","keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","sessionId":null,"host":"vm","activityId":"01a2d60c-d405-755a-88bb-aa85be83a35c","requestId":"01a2d60c-d405-755a-88bb-aa85be83a35c","clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","batchId":null}
\.


--
-- Data for Name: document_terms; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.document_terms (tenant, term, document) FROM stdin;
acme	template=letter	01a2d60c-d360-761e-8e5e-cf29f7231f63
acme	caller=acme	01a2d60c-d360-761e-8e5e-cf29f7231f63
acme	reference=R-1	01a2d60c-d360-761e-8e5e-cf29f7231f63
acme	label=customer	01a2d60c-d360-761e-8e5e-cf29f7231f63
acme	label=customer=4711	01a2d60c-d360-761e-8e5e-cf29f7231f63
acme	template=letter	01a2d60c-d3fc-76c7-999c-573b035964cf
acme	caller=acme	01a2d60c-d3fc-76c7-999c-573b035964cf
acme	reference=R-2	01a2d60c-d3fc-76c7-999c-573b035964cf
acme	label=customer	01a2d60c-d3fc-76c7-999c-573b035964cf
acme	label=customer=4711	01a2d60c-d3fc-76c7-999c-573b035964cf
acme	template=table	01a2d60c-d433-7519-8a04-c76f20ffadaf
acme	caller=acme	01a2d60c-d433-7519-8a04-c76f20ffadaf
acme	template=e-invoice	01a2d60c-d4c6-779d-82be-b0e35065c3a2
acme	caller=acme	01a2d60c-d4c6-779d-82be-b0e35065c3a2
acme	template=note	01a2d60c-d532-720a-aa07-a5aa4ac98c73
acme	caller=acme	01a2d60c-d532-720a-aa07-a5aa4ac98c73
acme	reference=B-1	01a2d60c-d532-720a-aa07-a5aa4ac98c73
acme	template=note	01a2d60c-d537-7517-9646-1914426cf13b
acme	caller=acme	01a2d60c-d537-7517-9646-1914426cf13b
acme	reference=B-2	01a2d60c-d537-7517-9646-1914426cf13b
\.


--
-- Data for Name: documents; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.documents (tenant, id, sha256, retained_until, held, deleted, has_payload, idempotency_key, request_hash, object, object_version, facts, warnings, signature, payload, content) FROM stdin;
acme	01a2d60c-d360-761e-8e5e-cf29f7231f63	\\x0d9b77fd31d258d9902a026ba427116ed4f6758b5eba7d6b3eeafd73995dc646	2082754800000	1	0	1	first	\\x5ccd8882cd17e189042261d62b319b1560bf9946252522cfa022eaba3c20e760	\N	\N	{"createdAt":"2027-01-02T10:58:14.496Z","caller":"acme","reference":"R-1","labels":{"customer":"4711"},"template":"letter","scope":"tenant","revision":2,"profileVersion":2,"engineVersion":"0.1.0","format":"PDF","language":"de-DE","timeZone":"Europe/Berlin","size":10336,"seal":{"keyId":"01a2d60c-d3a3-7074-9271-b94f5c0bd2d4","detached":false,"timeStamped":false},"audit":{"user":"acme","keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","sessionId":null,"host":"vm","activityId":"01a2d60c-d337-71ef-ad1a-da4b87dfa662","requestId":"01a2d60c-d337-71ef-ad1a-da4b87dfa662","clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","batchId":null}}	[]	\N	{"name": "J\\u00f6rg", "total": 1234.5}	\\x255044462d312e370a25c2b5c2b60a322030206f626a0a3c3c2f547970652f584f626a6563742f537562747970652f466f726d2f42426f785b2d2e35363235202d2e3536323520392e3536323520392e353632355d2f5265736f75726365733c3c3e3e2f4c656e6774682033313e3e0a73747265616d0a30203020312072670a302030206d20392030206c20392039206c206820660a0a656e6473747265616d0a656e646f626a0a332030206f626a0a3c3c2f547970652f584f626a6563742f537562747970652f466f726d2f42426f785b2d2e35363235202d2e3536323520392e3536323520392e353632355d2f5265736f75726365733c3c3e3e2f4c656e6774682033343e3e0a73747265616d0a30202e35303220302072670a302030206d20392030206c20392039206c206820660a0a656e6473747265616d0a656e646f626a0a352030206f626a0a3c3c2f4c656e677468203334323e3e0a73747265616d0a710a2e373520302030202d2e37352030203834312e38383820636d0a710a38332e35382038392e3137203920392072652057206e0a312030203020312038332e353833332038392e3136363720636d0a2f417274696661637420424d430a2f523220446f0a454d430a510a710a39322e35382038392e3137203920392072652057206e0a312030203020312039322e353833332038392e3136363720636d0a2f417274696661637420424d430a2f523320446f0a454d430a510a42540a2f5370616e3c3c2f4d43494420303e3e4244430a30203020302072670a3120302030202d312038332e3538203133322e353720546d2f52342031362054665b284772808120476f7474204a827229313828672c202935352841636d652026205382686e653a20312e3233342c35205c28323032302d30372d30315430313a33303a30302b30323a30305c29295d544a0a454d430a45540a510a0a656e6473747265616d0a656e646f626a0a362030206f626a0a3c3c2f4c656e6774683120333731322f4c656e67746820333731323e3e0a73747265616d0a000100000007004000020030636d617091918c980000007c00000112676c79660f21c99c0000019000000b4e686561640ad4a75000000ce000000036686865610d5b03f300000d1800000024686d74788a0d09fe00000d3c000000906c6f63610000c31400000dcc000000946d61787003b105d500000e600000002000000001000100000000000c000001060000000000000000000000000000000000000000000000000000000000000000000001000000000002000304000506070800090a0b0c0d0e000f00001000000000000011000000000012000013000000000000000014150000000000000000000000000000160017001819000000001a1b1c00001d001e00000000000000000000001f2021000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000003004effec061405520024002d0038000001140e0107013637273521150702071f011521270e0123222635343e013726353436333216013237010e011514160314173e02353423220603dd437a8f01a661068e01c98b4c77e4a5fea8ab68e387f8f9487c8697c0b6aeb8fe7dd999fe0d695ea9099a61552bb6695c043b4e725738fe80c6a51b35351bfef7b0d019359b5d52c1b7618c633392b58f958efb7e9901c92d9a6e919c0400a3742445644ac06000000001005afe4c0268058d001100000110121617152e01023534123637150e0102011b469671c6df6968dec87a904301eefefcfecbd4415469f90151efee014ff86a5446dbfedc000000010042fe4c0250058d0011000013353e01121110022627351e0112151402064271964643907ac8de6868defe4c5441d50135010301060124db46546bf7feb1eeeefeaff80000000001006600cb041f0485000b0000011123112135211133112115027567fe5801a86701aa0275fe5601aa6601aafe5666000000000001004efec5017f00d3001000002514060735363534262726353436333216017f9f92b01e25444435404f3189b92a4d3870142013234036395c00000001004c01960260022f00030000133521154c0214019699990000010087ffe3017900d5000b0000251406232226353436333216017945343445463333465c314848313346460002004effec03b20552000a00160000011021220211101233321203100223220211101233321203b2fe48d4d8d8dcd4dcb87a8682727480847c02a4fd4801640154014d0161fea3feaf0142011cfef4feaefeacfeeb0123000100b4000003850548000a0000250515213525110535253302730112fd2f0113fef1018734501b35351b04466135de00000001005a0000038f054c001c0000290135373e023534262322060f0123113633321615140e0107060721038ffccbbab3a849768635702b2342b67fdcdd57b4d0596402b293a99dc2ce8582881d18a401022bb7a770c7c5b14c5b000000010062ffec03b0054c002a00000114062322270333171e013332363534262f0135373e013534262322060f0123113e013320111406071e0103b0f8e3beaa0b422d278f3e9d968a918f8f716c758035742c234263904701ae998cb6ac016db5cc2b011abc162090a8848907085209068082877b1d18a401021a11feb68ba51415a7000000020028000003e00544000a000e0000011123112135013311331501230121032aacfdaa028f73b6fe9e05fe2001e50127fed90127850398fc728f0332fd5d00000000010077ffec03b0053d001e00000132161514062322270333171e0133323635342e012322072311211521113601e5e8e3f6e5be950b422d2c7b389e95408c765b576002a8fdb26c0310bec3cad92b011abc181e95b17c7f3c18029999fe5418000000010087000003c5053d00080000132311211501230121c942033efdaa81024bfdb30400013d4dfb1004a400000200a2ffe3019303c1000b001700002514062322263534363332161114062322263534363332160193453334454633324646323346453433455c3148483133464502b8334646333148480000020014000005b80548000f001200002515213537013301171521353703210301032101cdfe479801c9be01dbaafdc9b485fdf087018be601d33535351b04f8fb081b35351b0183fe7d0468fd750000000000010054ffec0587054c00200000250e012320001110002132171123272e0123200211101233323637112735211507050474fa90febafe9401610155f4e3431b45c16bff00edf4ef54b830ac01ef83462634016001430160015d3cfee0a63135fecffec6fed9fecf281c017d1a36361a0001002bffec02f2053d0014000001273521150711140e012322273533171e01333235019aac02049852a767804f421e13462a8c04ee1a35351afcc286c9751ef48b171abe00000000010089ffec03f4054c002d00001333171e0133323635342e063534363332171123272623220615141e06151406232226278b412325b5588c9d3d637e857e633df0d5a2be4123669686973d637f857f633deee06cda550169b52f488f7e485e412d2e38567f5da0b62bfee9a44a6d6041563d2c2f3b5b8360c2d5262100000000010025000004c1053d001400002135371123220f012311211123272e012b01111715013bd533fd5d1b43049c441b1eca7831d5351b049714d1013bfec5d1070bfb6b1b350000000001004effec034e03c500160000250e012320113436333217112327262320111416333237034e31ac5afe37e9d987a0372b5374fef4a3ab926c39242901f1ebfd1ffefaa62ffe68d4b5210000020050ffec034603c50015001c00000115141e0133323637150e01232226113436332011150122061521342601043d7f6736943030a556dbcbcebf0169fe97686f01925c01d9128a9950120b381f2eec0105f6f2fe6652019ca8a4b399000000030058fe4603d9041b0027003400400000011406232227071e013321321615140e01232226353436372e01353726353436333216173717071603342623210e011514163332360132363534262322061514160366c2b652463f0348360116989375e2a1c0c94860394e9e9ec3ba25741fdd238b43294647fe942a357c80a7b5feb36d5b5e686962600283a2a60f83111e8474699c55766d356745135c35b24ad99aa80f0a6f2b904bfc6c3940246f30564b7c02757d7f8571728484780000010014000003e5058d001d00000114073e013332161511171521353711342322071117152135371127352101460748b73f7a7c72fe6b7da65e837ffe64778c013203f6682e293c8e87fd96192d2d19025eac1dfd13192d2d190502182d0001002b0000061903c500310000013e01333216173e01333219011715213537113423220e020716151117152135371134262322071117152135371127352101464ba84045751d4dcf44f079fe558ca01a45453f15118dfe428b555558838dfe567777011303602b3a34392b42feebfd96192d2d190258ac080a0d043641fd96192d2d19025853591dfd19192d2d190320192d0000000001002f000003e103c5001c0000013e01333216151117152135371134262322071117152135371127352101444dae3a7a7c72fe6b7d51555a837ffe6a7171010c03602c398e87fd96192d2d190258535f1dfd13192d2d190320192d0002004effec03b203c5000a00160000011021222635343633321607342623220615141633323603b2fe48d4d8d8dcd6dab47e8683757781848001dbfe11fef1eefcf7f3d8c2bae0e3bdc4000000000100290000029803c5001400000115232722060711171521353711273521173e013302982b3a328932a1fe4277770112093ccd3c03c5fe6e1b16fd42192d2d190320192d75325c0000000000010014ffec022d048100160000052226351123353f013315331523111416333237150e01014e605f7b7d653fd7d73b303a53238414726702932d27d5d554fd7f41421041181f000000ffff001bffec03dd050e1226002200001007002300ac000000010014ffec03b805a200310000010e03151416171e01151406232226273533171e013332353426272e0135343637342623221511213537113436333216036d2d5f4c314f5b565499943e89222d21174f3396515753557e7c566bc2fece8cb5b3bbaa03e5050d24423a496f403d9668898b1a15c05e1c26a651783b398f636c8615a794fcfbaa2d1903dfbcc1d4ffff004effec03b2050e1226001c00001007002300a800000001001bffec03dd03ac0016000001143332371127352111171521270e01232219012735210139a07c6c8e013377feee0847ba3ff078011e010cac1f02e7192dfc9a192d4c273901140266192d0000000002003f0445026a050e000b00170000011406232226353436333216051406232226353436333216026a382a2a3a3a2a2a38fe9c382a293c3e272a3804aa2a3b3e272a3a3a2a2a3b3c292a3a3a00000000000001000000021999467cc1405f0f3cf5001f080000000000c844d0ce00000000dd7b727efba6fd930a3a07da000000080002000100000000000100000721fe4500570aaafba6fadf0a3a00010000000000000000000000000000002406390000020000000639004e02aa005a02aa0042048300660200004e02aa004c020000870400004e040000b40400005a04000062040000280400007704000087023900a205c7001405c70054031d002b0473008904e30025038d004e038d005004000058040000140639002b0400002f0400004e02aa0029023900140400001b040000140400004e0400001b02aa003f000000000000000000000000000000b4000000fc0000014400000178000001b4000001ce000001fa0000025200000284000002e000000364000003a6000004080000043400000480000004d2000005420000058a0000060a000006520000069e000006fe000007bc0000081a000008b00000090c0000095a000009a6000009f000000a0800000a9600000aae00000afe00000b4e00010000002401520054008b000600020010002f005c000002c303c6000300010a656e6473747265616d0a656e646f626a0a382030206f626a0a3c3c2f4c656e677468203338363e3e0a73747265616d0a2f434944496e69742f50726f635365742066696e647265736f7572636520626567696e203132206469637420626567696e20626567696e636d61700a2f43494453797374656d496e666f3c3c2f52656769737472792841646f6265292f4f72646572696e6728554353292f537570706c656d656e7420303e3e6465660a2f434d61704e616d652f41646f62652d4964656e746974792d554353206465662f434d6170547970652032206465660a3120626567696e636f6465737061636572616e67650a3c30303e203c46463e0a656e64636f6465737061636572616e67650a3120626567696e626672616e67650a3c32303e203c37453e203c303032303e0a656e64626672616e67650a3320626567696e6266636861720a3c38303e203c303046433e0a3c38313e203c303044463e0a3c38323e203c303046363e0a656e646266636861720a656e64636d617020434d61704e616d652063757272656e74646963742f434d617020646566696e657265736f7572636520706f7020656e6420656e640a656e6473747265616d0a656e646f626a0a31352030206f626a0a3c3c2f547970652f4d657461646174612f537562747970652f584d4c2f4c656e677468203636353e3e0a73747265616d0a3c3f787061636b657420626567696e3d22efbbbf222069643d2257354d304d7043656869487a7265537a4e54637a6b633964223f3e3c783a786d706d65746120786d6c6e733a783d2261646f62653a6e733a6d6574612f2220783a786d70746b3d22786d702d777269746572223e3c7264663a52444620786d6c6e733a7264663d22687474703a2f2f7777772e77332e6f72672f313939392f30322f32322d7264662d73796e7461782d6e7323223e3c7264663a4465736372697074696f6e207264663a61626f75743d222220786d6c6e733a64633d22687474703a2f2f7075726c2e6f72672f64632f656c656d656e74732f312e312f222020786d6c6e733a786d703d22687474703a2f2f6e732e61646f62652e636f6d2f7861702f312e302f222020786d6c6e733a7064663d22687474703a2f2f6e732e61646f62652e636f6d2f7064662f312e332f222020786d6c6e733a7064666169643d22687474703a2f2f7777772e6169696d2e6f72672f706466612f6e732f69642f22203e3c7064666169643a706172743e333c2f7064666169643a706172743e3c7064666169643a636f6e666f726d616e63653e423c2f7064666169643a636f6e666f726d616e63653e3c7064663a50726f64756365723e43524d533c2f7064663a50726f64756365723e3c786d703a437265617465446174653e323032372d30312d30325431303a35383a31345a3c2f786d703a437265617465446174653e3c64633a6c616e67756167653e3c7264663a4261673e3c7264663a6c693e64652d44453c2f7264663a6c693e3c2f7264663a4261673e3c2f64633a6c616e67756167653e3c2f7264663a4465736372697074696f6e3e3c2f7264663a5244463e3c2f783a786d706d6574613e3c3f787061636b657420656e643d2272223f3e0a656e6473747265616d0a656e646f626a0a31372030206f626a0a3c3c2f4e20332f4c656e677468203534343e3e0a73747265616d0a0000022000000000042000006d6e74725247422058595a2007eb0001000100000000000061637370000000000000000000000000000000000000000000000000000000000000f6d6000100000000d32d0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000a63686164000000fc0000002c7258595a00000128000000146758595a0000013c000000146258595a000001500000001472545243000001640000002067545243000001840000002062545243000001a40000002064657363000001c40000002463707274000001e800000022777470740000020c00000014736633320000000000010c42000005defffff325000007930000fd90fffffba1fffffda2000003dc0000c06e58595a200000000000006fa2000038f50000039058595a2000000000000062990000b785000018da58595a20000000000000249a00000f860000b6c2706172610000000000030000000266660000f2a700000d59000013d000000a5b706172610000000000030000000266660000f2a700000d59000013d000000a5b706172610000000000030000000266660000f2a700000d59000013d000000a5b6d6c756300000000000000010000000c656e5553000000080000001c00730052004700426d6c756300000000000000010000000c656e5553000000060000001c004300430030000058595a20000000000000f6d6000100000000d32d0a656e6473747265616d0a656e646f626a0a31392030206f626a0a3c3c2f547970652f4f626a53746d2f4e20392f46697273742035382f46696c7465722f466c6174654465636f64652f4c656e677468203439323e3e0a73747265616d0a785e75536d6bdb3010fede5f711f5b462c9d64d9f2288126216ca43326ce3a36930fae734b0c891d6419da7f5f64c7241e1d87f1e95e9e7bee740a81830f18224410a0064408940f2820d011a0845020a00fa1e4801c42c50103d042de3d3eb2cdfb99d8b2aeec829ac294675b9bee18e72762f1e277fcb2faf25cbe92c96d59572999f22f5b1ef37d033efb6ef363593c55fb2301efb266b3fa2d9b28df8789e41250841a228d5b36cfcfdfa8dc1f2c044ab1a7a6a0ca828e90b9b24e9f080c586ae9f402bac75a964712100087f5743aa2cad2f6d53ade1bd352d7c02c6fc835f15fc6a3062174a06c53ffaccaa2de11e8eebc2c4d63e787dc8014ec57b9b38726138ac355c230f4b4040e524a8fe3f0e3a002e94501b8e88bab4f549c7ffaf556072c06c89b2a4278e8280e7263903af2d0cd642c4a051e2a08907bdaffc7378ef47de969e5366650068e43dca5c95bf3a5a74fd90e69a346b7ec39bfcc1225bfb9be24df53c3e6755b5940b62a774d866ef8db3e26658bba684f545996b85d75d7b4ca508c4212e7ebb258b2875e5965dc410ca16e5de2f6d464dcedff15bf5b96d49ab6b01b43b4ae6bebf07b0a2cc90d559dc33d1757fb6a89e9cdaee81db0279a987ad71664eee7eb1fe9039b1beadec722b774bff82ab8083972815c69f4ff3c4ca7771f7befebbc0a656e6473747265616d0a656e646f626a0a312030206f626a0a3c3c2f547970652f506167652f506172656e742039203020522f4d65646961426f785b302030203539352e323735203834312e3838385d2f5265736f75726365733c3c2f466f6e743c3c2f52342034203020523e3e2f584f626a6563743c3c2f52322032203020522f52332033203020523e3e3e3e2f436f6e74656e74735b35203020525d2f537472756374506172656e747320303e3e0a656e646f626a0a31382030206f626a0a3c3c2f547970652f436174616c6f672f50616765732039203020522f4d65746164617461203135203020522f53747275637454726565526f6f74203130203020522f4d61726b496e666f3c3c2f4d61726b656420747275653e3e2f4c616e672864652d4445292f566965776572507265666572656e6365733c3c2f446973706c6179446f635469746c6520747275653e3e2f4f7574707574496e74656e74735b3c3c2f547970652f4f7574707574496e74656e742f532f4754535f50444641312f4f7574707574436f6e646974696f6e4964656e74696669657228735247422049454336313936362d322e31292f446573744f757470757450726f66696c65203137203020523e3e5d3e3e0a656e646f626a0a255461696c203638353020373031370a32302030206f626a0a3c3c2f547970652f585265662f53697a652032312f526f6f74203138203020522f496e666f203136203020522f49445b3c32413838333838323234363744383041333339443835383536343132303330333e3c32413838333838323234363744383041333339443835383536343132303330333e5d2f575b31203220325d2f46696c7465722f466c6174654465636f64652f4465636f64655061726d733c3c2f507265646963746f722031322f436f6c756d6e7320353e3e2f4c656e677468203130363e3e0a73747265616d0a785e55ccb109c2501845e1732f79601724904270013ba7308d9364808c208e90751cc211ec246d90247f78afb3f938dce21a88b04e2fc97cee6018c1a2470e5d09a3475eb60e1cc721f7f4c40648c5a5a83fa3b9f0b3be6f0e8eb66636e996ffd73a5b9d61077e6f14dd0a656e6473747265616d0a656e646f626a0a7374617274787265660a373331370a2525454f460a312030206f626a0a3c3c2f547970652f506167652f506172656e742039203020522f4d65646961426f785b302030203539352e323735203834312e3838385d2f5265736f75726365733c3c2f466f6e743c3c2f52342034203020523e3e2f584f626a6563743c3c2f52322032203020522f52332033203020523e3e3e3e2f436f6e74656e74735b35203020525d2f537472756374506172656e747320302f546162732f532f416e6e6f74735b3231203020525d3e3e0a656e646f626a0a31382030206f626a0a3c3c2f547970652f436174616c6f672f50616765732039203020522f4d65746164617461203135203020522f53747275637454726565526f6f74203130203020522f4d61726b496e666f3c3c2f4d61726b656420747275653e3e2f4c616e672864652d4445292f566965776572507265666572656e6365733c3c2f446973706c6179446f635469746c6520747275653e3e2f4f7574707574496e74656e74735b3c3c2f547970652f4f7574707574496e74656e742f532f4754535f50444641312f4f7574707574436f6e646974696f6e4964656e74696669657228735247422049454336313936362d322e31292f446573744f757470757450726f66696c65203137203020523e3e5d2f4163726f466f726d3c3c2f4669656c64735b3231203020525d2f536967466c61677320333e3e2f457874656e73696f6e733c3c2f455349433c3c2f4261736556657273696f6e2f312e372f457874656e73696f6e4c6576656c20313e3e3e3e3e3e0a656e646f626a0a32312030206f626a0a3c3c2f547970652f416e6e6f742f537562747970652f5769646765742f526563745b302030203020305d2f46203133322f502031203020522f46542f5369672f54285365616c292f5455285365616c292f56203232203020523e3e0a656e646f626a0a32322030206f626a0a3c3c2f547970652f5369672f46696c7465722f41646f62652e50504b4c6974652f53756246696c7465722f455453492e43416445532e64657461636865642f4d28443a32303237303130323130353831345a292f4279746552616e67655b30203835313020313030353420323832202020202020202020202020202020202020202020202020202020205d2f436f6e74656e74733c3330383230326665303630393261383634383836663730643031303730326130383230326566333038323032656230323031303133313064333030623036303936303836343830313635303330343032303133303062303630393261383634383836663730643031303730316130383230313939333038323031393533303832303133616130303330323031303230323130353964383666303563643937303638626665323733366230326537313865623133303061303630383261383634386365336430343033303233303235333132333330323130363033353530343033306331613433353234643533323037323666366637343230333733333331333833353632363236343634333733383631333836333334363533303230313730643332333733303331333033313331333033353338333133343561313830663332333033353337333033313330333133323332333533383331333435613330306633313064333030623036303335353034303330633034363136333664363533303539333031333036303732613836343863653364303230313036303832613836343863653364303330313037303334323030303463373439353033363638613730326363356338626262343266313435303634333666646134643764643339373330643661643533383235653664313262636436323737613935313934656165386662653362366339613836316466616634376336363133643434343930396134323764626435623432643331643739383830336133363033303565333031663036303335353164323330343138333031363830313433393266383664323731636531666462396364353638313333396261326134313430326338386536333030653036303335353164306630313031666630343034303330323036633033303164303630333535316430653034313630343134383161323736393837363433356131343438326463396231393333353939633639333162353638353330306330363033353531643133303130316666303430323330303033303061303630383261383634386365336430343033303230333439303033303436303232313030633964303833326536326166663735383461643462366166313138623963303536346662393264623830666461613039346133373265646261333365663965303032323130303865636630643036323234396435656361616433356362383932656263343038343761646336323463383538326363623339363731613435663537386465613133313832303132623330383230313237303230313031333033393330323533313233333032313036303335353034303330633161343335323464353332303732366636663734323033373333333133383335363236323634363433373338363133383633333436353032313035396438366630356364393730363862666532373336623032653731386562313330306230363039363038363438303136353033303430323031613038313834333031383036303932613836343838366637306430313039303333313062303630393261383634383836663730643031303730313330326630363039326138363438383666373064303130393034333132323034323038353039663539373162373637356333316362623831333264363938623763626266646139363139666631313961353966616635316165353935396563643230333033373036306232613836343838366637306430313039313030323266333132383330323633303234333032323034323034336665353662383830326534623832366238653138336535643366333163626437623765343161333737616231343834613830343364363461393964313762333030613036303832613836343863653364303430333032303434373330343530323230303663626361633034643064356364623630656335396136646436656432663335356563393563356362363536666264323433383838333133353138633262373032323130303934353839316135306461383362623661623765653861383730356465373564643135356337343135653533363330333863623236316237346233643663623230303e3e3e0a656e646f626a0a32332030206f626a0a3c3c2f547970652f585265662f53697a652032342f526f6f74203138203020522f496e666f203136203020522f5072657620373331372f49445b3c32413838333838323234363744383041333339443835383536343132303330333e3c64656338326330613931623834636465393363623232633563373464343732363e5d2f575b31203520315d2f496e6465785b3120312031382031203231203120323220312032332031205d2f4c656e6774682033353e3e0a73747265616d0a010000001dfc00010000001eb900010000002035000100000020a100010000002750000a656e6473747265616d0a656e646f626a0a7374617274787265660a31303036340a2525454f460a
acme	01a2d60c-d3fc-76c7-999c-573b035964cf	\\x61a372a4a0f3cb86b07d179a0a7e0ae46529aeceb7004a08047e58ff11899eeb	2082754800000	0	0	0	\N	\N	\N	\N	{"createdAt":"2027-01-02T10:58:14.652Z","caller":"acme","reference":"R-2","labels":{"customer":"4711"},"template":"letter","scope":"tenant","revision":2,"profileVersion":2,"engineVersion":"0.1.0","format":"HTML","language":"de-DE","timeZone":"Europe/Berlin","size":646,"seal":{"keyId":"01a2d60c-d3a3-7074-9271-b94f5c0bd2d4","detached":true,"timeStamped":false},"audit":{"user":"acme","keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","sessionId":null,"host":"vm","activityId":"01a2d60c-d3fb-74f2-99d5-98296e13a9d0","requestId":"01a2d60c-d3fb-74f2-99d5-98296e13a9d0","clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","batchId":null}}	[]	\\x3082031c06092a864886f70d010702a082030d30820309020101310d300b0609608648016503040201300b06092a864886f70d010701a0820199308201953082013aa003020102021059d86f05cd97068bfe2736b02e718eb1300a06082a8648ce3d04030230253123302106035504030c1a43524d5320726f6f7420373331383562626464373861386334653020170d3237303130313130353831345a180f32303537303130313232353831345a300f310d300b06035504030c0461636d653059301306072a8648ce3d020106082a8648ce3d03010703420004c749503668a702cc5c8bbb42f14506436fda4d7dd39730d6ad53825e6d12bcd6277a95194eae8fbe3b6c9a861dfaf47c6613d444909a427dbd5b42d31d798803a360305e301f0603551d23041830168014392f86d271ce1fdb9cd5681339ba2a41402c88e6300e0603551d0f0101ff0404030206c0301d0603551d0e0416041481a2769876435a14482dc9b1933599c6931b5685300c0603551d130101ff04023000300a06082a8648ce3d0403020349003046022100c9d0832e62aff7584ad4b6af118b9c0564fb92db80fdaa094a372edba33ef9e00221008ecf0d062249d5ecaad35cb892ebc40847adc624c8582ccb39671a45f578dea13182014930820145020101303930253123302106035504030c1a43524d5320726f6f742037333138356262646437386138633465021059d86f05cd97068bfe2736b02e718eb1300b0609608648016503040201a081a2301806092a864886f70d010903310b06092a864886f70d010701301c06092a864886f70d010905310f170d3237303130323130353831345a302f06092a864886f70d0109043122042061a372a4a0f3cb86b07d179a0a7e0ae46529aeceb7004a08047e58ff11899eeb3037060b2a864886f70d010910022f3128302630243022042043fe56b8802e4b826b8e183e5d3f31cbd7b7e41a377ab1484a8043d64a99d17b300a06082a8648ce3d040302044730450221008772f537dfaaa4405d98470873b67a9f9c7fc0f59ea05cf0f67eecfbdd406798022074daf0e2e26b1ba3eee775c8758e8d2daa09e6c39ffe1e851b68a311c5d408a1	\N	\\x3c21444f43545950452068746d6c3e0a3c68746d6c206c616e673d2264652d4445223e3c686561643e3c6d65746120636861727365743d227574662d38223e3c6d65746120687474702d65717569763d22436f6e74656e742d53656375726974792d506f6c6963792220636f6e74656e743d227363726970742d73726320276e6f6e65273b206f626a6563742d73726320276e6f6e65273b206672616d652d73726320646174613a3b20626173652d75726920276e6f6e65273b20666f726d2d616374696f6e20276e6f6e6527223e3c696d67207372633d22646174613a696d6167652f7376672b786d6c3b6261736536342c50484e325a79423462577875637a30696148523063446f764c336433647935334d793576636d63764d6a41774d43397a646d6369494864705a48526f505349354969426f5a576c6e61485139496a6b69506a78775958526f49475139496b30774944426f4f585935656949675a6d6c7362443069596d78315a534976506a777663335a6e50673d3d2220616c743d22223e3c696d67207372633d22646174613a696d6167652f7376672b786d6c3b6261736536342c50484e325a79423462577875637a30696148523063446f764c336433647935334d793576636d63764d6a41774d43397a646d6369494864705a48526f505349354969426f5a576c6e61485139496a6b69506a78775958526f49475139496b30774944426f4f585935656949675a6d6c73624430695a334a6c5a5734694c7a34384c334e325a7a343d2220616c743d22223e0a3c703e4772c3bcc39f20476f7474204ac3b672672c2041636d652026616d703b2053c3b6686e653a20312e3233342c352028323032302d30372d30315430313a33303a30302b30323a303029
acme	01a2d60c-d433-7519-8a04-c76f20ffadaf	\\xcdff22958bbdaf3616cd51f4050a399d22ae04e4aeb016acea28218c0ccf907e	2145916800000	0	0	0	\N	\N	\N	\N	{"createdAt":"2027-01-02T10:58:14.707Z","caller":"acme","reference":null,"labels":{},"template":"table","scope":"tenant","revision":1,"profileVersion":2,"engineVersion":"0.1.0","format":"XLSX","language":"en-US","timeZone":"UTC","size":3285,"seal":{"keyId":"01a2d60c-d423-702a-afde-ca3deb2789e7","detached":true,"timeStamped":false},"audit":{"user":"acme","keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","sessionId":null,"host":"vm","activityId":"01a2d60c-d429-70fb-98df-932016c12d49","requestId":"01a2d60c-d429-70fb-98df-932016c12d49","clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","batchId":null}}	[]	\\x3082031b06092a864886f70d010702a082030c30820308020101310d300b0609608648016503040201300b06092a864886f70d010701a0820198308201943082013aa003020102021018e02d1d96c445f01c135c6c787327c4300a06082a8648ce3d04030230253123302106035504030c1a43524d5320726f6f7420373331383562626464373861386334653020170d3237303130313130353831345a180f32303537303130313232353831345a300f310d300b06035504030c0461636d653059301306072a8648ce3d020106082a8648ce3d03010703420004ffe7cc8b32f1fed719f8adca04ec365283ae43800c4aec8e63e2dc54c168eea7adddd13fb90da4b8b3feb2d86b19c7684fe8925a1ef0f346872f640a877a2851a360305e301f0603551d23041830168014392f86d271ce1fdb9cd5681339ba2a41402c88e6300e0603551d0f0101ff0404030206c0301d0603551d0e041604148a9a984603d59bdb3e9c726f73c161da1834240a300c0603551d130101ff04023000300a06082a8648ce3d0403020348003045022100e104743ffb58fdbacd77c78f099179cfb7e79d96044c552dbd164432b96810980220658285aa98ee3d8897a9b45c8e6d6e3937f84da3899082de5b83647d87c0a2f53182014930820145020101303930253123302106035504030c1a43524d5320726f6f742037333138356262646437386138633465021018e02d1d96c445f01c135c6c787327c4300b0609608648016503040201a081a2301806092a864886f70d010903310b06092a864886f70d010701301c06092a864886f70d010905310f170d3237303130323130353831345a302f06092a864886f70d01090431220420cdff22958bbdaf3616cd51f4050a399d22ae04e4aeb016acea28218c0ccf907e3037060b2a864886f70d010910022f31283026302430220420209c6d6cf0a9a64d6f49f201f627d8fe34653913b1d8fded4022188906e786c1300a06082a8648ce3d040302044730450221008469dd17c6eac37a4c28880c37cfb91c9b010dab5f5302de4013ecf29563ec0d0220752d650192bf69bbcefe998f88bb318fd05c24580dad4e4f760b48483f3db623	\N	\\x504b0304140000000800000021004bca8a49d10100000a03000018000000786c2f776f726b7368656574732f7368656574312e786d6c94d04d6fc3200c06e0fb7e05f27d25e961aaaa906a533569e77d9d29380d2ae008d335fdf713619a7adc2ee845c20fb6bbdd1cbcf8c2c48ea28276d580c068c8ba7854f0fef67cbf01c15947ab3d45547045865d7fd75d289d7844cc620e3eb28231e7692b259b1183e6154d18e7e0074a41675e513a4a9e126abb14052fd74df320837611aab04d7f3168189cc13d9973c0982b92d0ebec28f2e82686beb32e602cf388848382c776fbd482ecbbe5e70f8717bec922ebc32b7a3419ad82164419ec40742a0f5fac8206fa4efe96de66ee3b43be9e22b8b23e1041cf9571368f0a3620cc993385cf7a6fcb36af1e8b2b46672dc612e5425564fd83ac41fc1b91b5a1a5ddbdcebaff060000ffff5c8f416ac3400c45af32e80099b8e045402368e9229baedc0b4c12d9164d4783acc6d0f3f426bd58709245dd9df478d2e7a3e91c2c410384c765786e207802296729dcb901a14c844ebf3f189d302e5b3c3eec97e5ee42cda6c578b9f3683a13c66964f6d7ec99b0e681dfb20d52a670e6de136c37ed6edbb6cd130493615c9391f3896d25f5aafe0fb9d695725077fdfc8be23db963ffaaa1e6cad6c93727d841e8c5df75cf8f68086ac2c5b38b960455cd2d8b2f0fe2acf671ab4257000000ffff0300504b030414000000000000002100a6d19600a8020000a8020000130000005b436f6e74656e745f54797065735d2e786d6c3c3f786d6c2076657273696f6e3d22312e302220656e636f64696e673d225554462d3822207374616e64616c6f6e653d22796573223f3e0a3c547970657320786d6c6e733d22687474703a2f2f736368656d61732e6f70656e786d6c666f726d6174732e6f72672f7061636b6167652f323030362f636f6e74656e742d7479706573223e3c44656661756c7420457874656e73696f6e3d2272656c732220436f6e74656e74547970653d226170706c69636174696f6e2f766e642e6f70656e786d6c666f726d6174732d7061636b6167652e72656c6174696f6e73686970732b786d6c222f3e3c44656661756c7420457874656e73696f6e3d22786d6c2220436f6e74656e74547970653d226170706c69636174696f6e2f786d6c222f3e3c4f7665727269646520506172744e616d653d222f786c2f776f726b626f6f6b2e786d6c2220436f6e74656e74547970653d226170706c69636174696f6e2f766e642e6f70656e786d6c666f726d6174732d6f6666696365646f63756d656e742e73707265616473686565746d6c2e73686565742e6d61696e2b786d6c222f3e3c4f7665727269646520506172744e616d653d222f786c2f7374796c65732e786d6c2220436f6e74656e74547970653d226170706c69636174696f6e2f766e642e6f70656e786d6c666f726d6174732d6f6666696365646f63756d656e742e73707265616473686565746d6c2e7374796c65732b786d6c222f3e3c4f7665727269646520506172744e616d653d222f786c2f776f726b7368656574732f7368656574312e786d6c2220436f6e74656e74547970653d226170706c69636174696f6e2f766e642e6f70656e786d6c666f726d6174732d6f6666696365646f63756d656e742e73707265616473686565746d6c2e776f726b73686565742b786d6c222f3e3c2f54797065733e504b0304140000000000000021000659c78228010000280100000b0000005f72656c732f2e72656c733c3f786d6c2076657273696f6e3d22312e302220656e636f64696e673d225554462d3822207374616e64616c6f6e653d22796573223f3e0a3c52656c6174696f6e736869707320786d6c6e733d22687474703a2f2f736368656d61732e6f70656e786d6c666f726d6174732e6f72672f7061636b6167652f323030362f72656c6174696f6e7368697073223e3c52656c6174696f6e736869702049643d22724964312220547970653d22687474703a2f2f736368656d61732e6f70656e786d6c666f726d6174732e6f72672f6f6666696365446f63756d656e742f323030362f72656c6174696f6e73686970732f6f6666696365446f63756d656e7422205461726765743d22786c2f776f726b626f6f6b2e786d6c222f3e3c2f52656c6174696f6e73686970733e504b0304140000000000000021005beda6aaaa010000aa0100001a000000786c2f5f72656c732f776f726b626f6f6b2e786d6c2e72656c733c3f786d6c2076657273696f6e3d22312e302220656e636f64696e673d225554462d3822207374616e64616c6f6e653d22796573223f3e0a3c52656c6174696f6e736869707320786d6c6e733d22687474703a2f2f736368656d61732e6f70656e786d6c666f726d6174732e6f72672f7061636b6167652f323030362f72656c6174696f6e7368697073223e3c52656c6174696f6e736869702049643d227374796c65732220547970653d22687474703a2f2f736368656d61732e6f70656e786d6c666f726d6174732e6f72672f6f6666696365446f63756d656e742f323030362f72656c6174696f6e73686970732f7374796c657322205461726765743d227374796c65732e786d6c222f3e3c52656c6174696f6e736869702049643d22724964312220547970653d22687474703a2f2f736368656d61732e6f70656e786d6c666f726d6174732e6f72672f6f6666696365446f63756d656e742f323030362f72656c6174696f6e73686970732f776f726b736865657422205461726765743d22776f726b7368656574732f7368656574312e786d6c222f3e3c2f52656c6174696f6e73686970733e504b03041400000000000000210057f7bf4e59010000590100000f000000786c2f776f726b626f6f6b2e786d6c3c3f786d6c2076657273696f6e3d22312e302220656e636f64696e673d225554462d3822207374616e64616c6f6e653d22796573223f3e0a3c776f726b626f6f6b20786d6c6e733d22687474703a2f2f736368656d61732e6f70656e786d6c666f726d6174732e6f72672f73707265616473686565746d6c2f323030362f6d61696e2220786d6c6e733a723d22687474703a2f2f736368656d61732e6f70656e786d6c666f726d6174732e6f72672f6f6666696365446f63756d656e742f323030362f72656c6174696f6e7368697073223e3c626f6f6b56696577733e3c776f726b626f6f6b566965772f3e3c2f626f6f6b56696577733e3c7368656574733e3c7368656574206e616d653d22532220736865657449643d22312220723a69643d2272496431222f3e3c2f7368656574733e3c63616c6350722066756c6c43616c634f6e4c6f61643d2230222f3e3c2f776f726b626f6f6b3e504b03041400000008000000210003d11ae27b010000190300000d000000786c2f7374796c65732e786d6ca452b16a03310cddfb15c67be34ba0a514dba11d0eba64490b5d9d9c7c31c8f2613be5ae5f5f9c73d2140a1d3a494fb69ea427c9f5e8917d404c2e90e2cb45c319d03e748e7ac5df5edbdb07ce5236d4190c048a4f90f85adfc8942784ed0120b3d12325c50f390f8f42a4fd01bc498b30008d1e6d88dee4b408b117698860ba54923c8a55d3dc0b6f1c712d6da09cd83e1c292bbeac012dd327fb30a8f8b2e1424b321e66fc149dc1121225b19aa4a57588179a55a171885a0e266788d43a4456fdd76900c52910cc34a77f7ffceea39996abbbab04712aa8e52ec40ee2a57219600e698960b3d032bafe506c0e83288f39072fb4ec9ce903192ca39c33aa93b4dc03e2b6e8fc6e7f708f96d1d1b73ebf748a379c1511ceae43aceecc3783c27fcd3673ff9b968db61633c380d3e6e87710dbd3c6cb1ae7681be6a556e4b02cb4a2e79370dff8095d4f1ece5760ceb0f43fda3ac4bbbdd6e687329719593916c537a517bcea737774981dfda24ad2527c1fb5fe020000ffff0300504b01021400140000000800000021004bca8a49d10100000a030000180000000000000000000000000000000000786c2f776f726b7368656574732f7368656574312e786d6c504b0102140014000000000000002100a6d19600a8020000a80200001300000000000000000000000000070200005b436f6e74656e745f54797065735d2e786d6c504b01021400140000000000000021000659c78228010000280100000b00000000000000000000000000e00400005f72656c732f2e72656c73504b01021400140000000000000021005beda6aaaa010000aa0100001a0000000000000000000000000031060000786c2f5f72656c732f776f726b626f6f6b2e786d6c2e72656c73504b010214001400000000000000210057f7bf4e59010000590100000f0000000000000000000000000013080000786c2f776f726b626f6f6b2e786d6c504b010214001400000008000000210003d11ae27b010000190300000d0000000000000000000000000099090000786c2f7374796c65732e786d6c504b05060000000006000600800100003f0b00000000
acme	01a2d60c-d4c6-779d-82be-b0e35065c3a2	\\x4c1ca2f8ee823d63139efb380adf33a32bb7a179808012b219f895913b442072	2145916800000	0	0	0	\N	\N	\N	\N	{"createdAt":"2027-01-02T10:58:14.854Z","caller":"acme","reference":null,"labels":{},"template":"e-invoice","scope":"tenant","revision":1,"profileVersion":2,"engineVersion":"0.1.0","format":"PDF","language":"en-US","timeZone":"UTC","size":11990,"seal":{"keyId":"01a2d60c-d477-776a-ad04-e49c2ae6125b","detached":false,"timeStamped":false},"audit":{"user":"acme","keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","sessionId":null,"host":"vm","activityId":"01a2d60c-d4bf-7722-ab8b-9deb0dc1b953","requestId":"01a2d60c-d4bf-7722-ab8b-9deb0dc1b953","clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","batchId":null}}	[]	\N	\N	\\x255044462d312e370a25c2b5c2b60a332030206f626a0a3c3c2f4c656e677468203131363e3e0a73747265616d0a710a2e373520302030202d2e37352030203834312e38383820636d0a42540a2f5370616e3c3c2f4d43494420303e3e4244430a30203020302072670a3120302030202d312038332e3538203130362e313720546d2f52322031362054665b28496e766f696365295d544a0a454d430a45540a510a0a656e6473747265616d0a656e646f626a0a342030206f626a0a3c3c2f4c656e6774683120313132342f4c656e67746820313132343e3e0a73747265616d0a000100000007004000020030636d61700c09011b0000007c00000112676c796617c4cea30000019000000212686561640ad4a750000003a400000036686865610d5b03d7000003dc00000024686d74781e36019000000400000000206c6f63610000082400000420000000246d617870039505d5000004440000002000000001000100000000000c0000010600000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000001000000000000000000000000000000000000000000000000000200030000000400000000050600000000000007000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000001004a00000262053d000b000025171521353711273521150701b6acfde8acac0218ac501b35351b049e1a35351a0000000001004effec034e03c500160000250e012320113436333217112327262320111416333237034e31ac5afe37e9d987a0372b5374fef4a3ab926c39242901f1ebfd1ffefaa62ffe68d4b5210000020050ffec034603c50015001c00000115141e0133323637150e01232226113436332011150122061521342601043d7f6736943030a556dbcbcebf0169fe97686f01925c01d9128a9950120b381f2eec0105f6f2fe6652019ca8a4b39900000002002b00000212054c000b0015000001140623222635343633321603171521353711273521017b402d2c40402c2d400aa1fe19a085012b04df2c40402c2d4040fb3a192d2d190320192d000001002f000003e103c5001c0000013e01333216151117152135371134262322071117152135371127352101444dae3a7a7c72fe6b7d51555a837ffe6a7171010c03602c398e87fd96192d2d190258535f1dfd13192d2d190320192d0002004effec03b203c5000a00160000011021222635343633321607342623220615141633323603b2fe48d4d8d8dcd6dab47e8683757781848001dbfe11fef1eefcf7f3d8c2bae0e3bdc400000000010000ffec040003ac000e0000052301273521150709012735211507022d4afe7d6001b6950112010695015c5a14037a192d2d1bfd77028b192d2d150000000001000000021999182f8eb85f0f3cf5001f080000000000c844d0ce00000000dd7b727efba6fd930a3a07da000000080002000100000000000100000721fe4500570aaafba6fadf0a3a0001000000000000000000000000000000080639000002aa004a038d004e038d00500239002b0400002f0400004e040000000000000000000000000000320000007e000000de0000012a00000186000001d40000021200010000000801520054008b000600020010002f005c000002c303c6000300010a656e6473747265616d0a656e646f626a0a362030206f626a0a3c3c2f4c656e677468203332363e3e0a73747265616d0a2f434944496e69742f50726f635365742066696e647265736f7572636520626567696e203132206469637420626567696e20626567696e636d61700a2f43494453797374656d496e666f3c3c2f52656769737472792841646f6265292f4f72646572696e6728554353292f537570706c656d656e7420303e3e6465660a2f434d61704e616d652f41646f62652d4964656e746974792d554353206465662f434d6170547970652032206465660a3120626567696e636f6465737061636572616e67650a3c30303e203c46463e0a656e64636f6465737061636572616e67650a3120626567696e626672616e67650a3c32303e203c37453e203c303032303e0a656e64626672616e67650a656e64636d617020434d61704e616d652063757272656e74646963742f434d617020646566696e657265736f7572636520706f7020656e6420656e640a656e6473747265616d0a656e646f626a0a31332030206f626a0a3c3c2f547970652f4d657461646174612f537562747970652f584d4c2f4c656e67746820333334333e3e0a73747265616d0a3c3f787061636b657420626567696e3d22efbbbf222069643d2257354d304d7043656869487a7265537a4e54637a6b633964223f3e3c783a786d706d65746120786d6c6e733a783d2261646f62653a6e733a6d6574612f2220783a786d70746b3d22786d702d777269746572223e3c7264663a52444620786d6c6e733a7264663d22687474703a2f2f7777772e77332e6f72672f313939392f30322f32322d7264662d73796e7461782d6e7323223e3c7264663a4465736372697074696f6e207264663a61626f75743d222220786d6c6e733a64633d22687474703a2f2f7075726c2e6f72672f64632f656c656d656e74732f312e312f222020786d6c6e733a786d703d22687474703a2f2f6e732e61646f62652e636f6d2f7861702f312e302f222020786d6c6e733a7064663d22687474703a2f2f6e732e61646f62652e636f6d2f7064662f312e332f222020786d6c6e733a7064666169643d22687474703a2f2f7777772e6169696d2e6f72672f706466612f6e732f69642f222020786d6c6e733a706466756169643d22687474703a2f2f7777772e6169696d2e6f72672f70646675612f6e732f69642f222020786d6c6e733a70646661457874656e73696f6e3d22687474703a2f2f7777772e6169696d2e6f72672f706466612f6e732f657874656e73696f6e2f222020786d6c6e733a70646661536368656d613d22687474703a2f2f7777772e6169696d2e6f72672f706466612f6e732f736368656d6123222020786d6c6e733a7064666150726f70657274793d22687474703a2f2f7777772e6169696d2e6f72672f706466612f6e732f70726f706572747923222020786d6c6e733a66783d2275726e3a6661637475722d783a706466613a43726f7373496e647573747279446f63756d656e743a696e766f6963653a3170302322203e3c7064666169643a706172743e333c2f7064666169643a706172743e3c7064666169643a636f6e666f726d616e63653e413c2f7064666169643a636f6e666f726d616e63653e3c7064663a50726f64756365723e43524d533c2f7064663a50726f64756365723e3c706466756169643a706172743e313c2f706466756169643a706172743e3c66783a446f63756d656e7446696c654e616d653e6661637475722d782e786d6c3c2f66783a446f63756d656e7446696c654e616d653e3c66783a446f63756d656e74547970653e494e564f4943453c2f66783a446f63756d656e74547970653e3c66783a56657273696f6e3e312e303c2f66783a56657273696f6e3e3c66783a436f6e666f726d616e63654c6576656c3e454e2031363933313c2f66783a436f6e666f726d616e63654c6576656c3e3c70646661457874656e73696f6e3a736368656d61733e3c7264663a4261673e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c70646661536368656d613a736368656d613e5044462f5541204964656e74696669636174696f6e20736368656d613c2f70646661536368656d613a736368656d613e3c70646661536368656d613a6e616d6573706163655552493e687474703a2f2f7777772e6169696d2e6f72672f70646675612f6e732f69642f3c2f70646661536368656d613a6e616d6573706163655552493e3c70646661536368656d613a7072656669783e706466756169643c2f70646661536368656d613a7072656669783e3c70646661536368656d613a70726f70657274793e3c7264663a5365713e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c7064666150726f70657274793a63617465676f72793e696e7465726e616c3c2f7064666150726f70657274793a63617465676f72793e3c7064666150726f70657274793a6465736372697074696f6e3e50617274204e756d626572206f662049534f20313432383920285044462f5541293c2f7064666150726f70657274793a6465736372697074696f6e3e3c7064666150726f70657274793a6e616d653e706172743c2f7064666150726f70657274793a6e616d653e3c7064666150726f70657274793a76616c7565547970653e496e74656765723c2f7064666150726f70657274793a76616c7565547970653e3c2f7264663a6c693e3c2f7264663a5365713e3c2f70646661536368656d613a70726f70657274793e3c2f7264663a6c693e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c70646661536368656d613a736368656d613e4661637475722d5820736368656d613c2f70646661536368656d613a736368656d613e3c70646661536368656d613a6e616d6573706163655552493e75726e3a6661637475722d783a706466613a43726f7373496e647573747279446f63756d656e743a696e766f6963653a317030233c2f70646661536368656d613a6e616d6573706163655552493e3c70646661536368656d613a7072656669783e66783c2f70646661536368656d613a7072656669783e3c70646661536368656d613a70726f70657274793e3c7264663a5365713e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c7064666150726f70657274793a6e616d653e446f63756d656e7446696c654e616d653c2f7064666150726f70657274793a6e616d653e3c7064666150726f70657274793a76616c7565547970653e546578743c2f7064666150726f70657274793a76616c7565547970653e3c7064666150726f70657274793a63617465676f72793e65787465726e616c3c2f7064666150726f70657274793a63617465676f72793e3c7064666150726f70657274793a6465736372697074696f6e3e546865206e616d65206f662074686520656d62656464656420584d4c3c2f7064666150726f70657274793a6465736372697074696f6e3e3c2f7264663a6c693e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c7064666150726f70657274793a6e616d653e446f63756d656e74547970653c2f7064666150726f70657274793a6e616d653e3c7064666150726f70657274793a76616c7565547970653e546578743c2f7064666150726f70657274793a76616c7565547970653e3c7064666150726f70657274793a63617465676f72793e65787465726e616c3c2f7064666150726f70657274793a63617465676f72793e3c7064666150726f70657274793a6465736372697074696f6e3e546865206b696e64206f662068796272696420646f63756d656e743c2f7064666150726f70657274793a6465736372697074696f6e3e3c2f7264663a6c693e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c7064666150726f70657274793a6e616d653e56657273696f6e3c2f7064666150726f70657274793a6e616d653e3c7064666150726f70657274793a76616c7565547970653e546578743c2f7064666150726f70657274793a76616c7565547970653e3c7064666150726f70657274793a63617465676f72793e65787465726e616c3c2f7064666150726f70657274793a63617465676f72793e3c7064666150726f70657274793a6465736372697074696f6e3e5468652076657273696f6e206f6620746865207374616e6461726420746861742074686520584d4c20666f6c6c6f77733c2f7064666150726f70657274793a6465736372697074696f6e3e3c2f7264663a6c693e3c7264663a6c69207264663a7061727365547970653d225265736f75726365223e3c7064666150726f70657274793a6e616d653e436f6e666f726d616e63654c6576656c3c2f7064666150726f70657274793a6e616d653e3c7064666150726f70657274793a76616c7565547970653e546578743c2f7064666150726f70657274793a76616c7565547970653e3c7064666150726f70657274793a63617465676f72793e65787465726e616c3c2f7064666150726f70657274793a63617465676f72793e3c7064666150726f70657274793a6465736372697074696f6e3e5468652070726f66696c65206f662074686520584d4c3c2f7064666150726f70657274793a6465736372697074696f6e3e3c2f7264663a6c693e3c2f7264663a5365713e3c2f70646661536368656d613a70726f70657274793e3c2f7264663a6c693e3c2f7264663a4261673e3c2f70646661457874656e73696f6e3a736368656d61733e3c786d703a437265617465446174653e323032372d30312d30325431303a35383a31345a3c2f786d703a437265617465446174653e3c64633a7469746c653e3c7264663a416c743e3c7264663a6c6920786d6c3a6c616e673d22782d64656661756c74223e496e766f6963653c2f7264663a6c693e3c2f7264663a416c743e3c2f64633a7469746c653e3c64633a6c616e67756167653e3c7264663a4261673e3c7264663a6c693e656e2d55533c2f7264663a6c693e3c2f7264663a4261673e3c2f64633a6c616e67756167653e3c2f7264663a4465736372697074696f6e3e3c2f7264663a5244463e3c2f783a786d706d6574613e3c3f787061636b657420656e643d2272223f3e0a656e6473747265616d0a656e646f626a0a31352030206f626a0a3c3c2f4e20332f4c656e677468203534343e3e0a73747265616d0a0000022000000000042000006d6e74725247422058595a2007eb0001000100000000000061637370000000000000000000000000000000000000000000000000000000000000f6d6000100000000d32d0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000a63686164000000fc0000002c7258595a00000128000000146758595a0000013c000000146258595a000001500000001472545243000001640000002067545243000001840000002062545243000001a40000002064657363000001c40000002463707274000001e800000022777470740000020c00000014736633320000000000010c42000005defffff325000007930000fd90fffffba1fffffda2000003dc0000c06e58595a200000000000006fa2000038f50000039058595a2000000000000062990000b785000018da58595a20000000000000249a00000f860000b6c2706172610000000000030000000266660000f2a700000d59000013d000000a5b706172610000000000030000000266660000f2a700000d59000013d000000a5b706172610000000000030000000266660000f2a700000d59000013d000000a5b6d6c756300000000000000010000000c656e5553000000080000001c00730052004700426d6c756300000000000000010000000c656e5553000000060000001c004300430030000058595a20000000000000f6d6000100000000d32d0a656e6473747265616d0a656e646f626a0a31362030206f626a0a3c3c2f547970652f456d62656464656446696c652f537562747970652f74657874233246786d6c2f506172616d733c3c2f53697a6520393138392f4d6f644461746528443a32303237303130323130353831345a293e3e2f46696c7465722f466c6174654465636f64652f4c656e67746820323136303e3e0a73747265616d0a785eed1acb72db38f29eaf60c95573d9b142ea2d8dcd1949546cad1ff2c8f254766f10d9a6b0014105003dd69ce643b6f6946fd8536efe93f9922d3cf8b2285b29279bd4eeb87c90d00f34fa8546b78e7ebc8f8875078ce3981ed79cba5db380fa718069785cbb59bc39ecd57e745f1d311e0dc62ce67c4a83840bb699d2bb18fb60dd4784f201e3d1712d617490c87ff06190501f6e912f06011268c005a2016241258f8163dbb59411da93d11c128e96048661c82044024609c714a480b7318b90c0319d5081c5a6c8fe7d20f693f3e704117c8b21f090408bcdba2464b22f971bfabe928f51e8e4de5f211a42e0c57e120115e3980ab817ee1143d1e024c101104ce17a0dbe96a58c7685188a4000d3f853cf9516f081d6211900753afda63368d84ef7e8b5e437f55cfde15318bf9686df29a7f68b2d70264fc36e740f6da7d5c8259092487d8ee300dc66cfd6906c45c1a79c27e021010b1c817b940462907ebb160cd3d0d2263eae3976a3a676b19b4ee3e8f536a639f2238ed5a732c7b94ed66bb219af10a60b860258304439f2a543490ca949ea932480e031e639a6301510e9530c398f7d8c446e5e094f6da8711485e73a5a0be69bfeb20f79e6194ad02b1607896f385fa208dc73ecafc49a209ad0507355cbea101e709fe1b53ad6594c7f83b5f8de1a01037f25d1ad8406d61579f840415316f1f5ca13bb6720792425dc306400d2c7f5ee9720ae18f653998dfcd8070d1eaf100b6118c509156ebf5db78d9f94d6cd897673526effac28db081e107c076ca36519614220f839412a9b5809c5423aef71edf4665e739d56bdad372ae33dd651a68832f3edcdaf410852d0d470bd26d897a94e7b23bad7626521f3cb70a105c856947dc7484018b38d0ab46b8d515a5358732420dfe10a982f4de4f4357e3554c372aab25cd989d4727e1aa9808b9882406c739d443a436b21946e62818831b8d3ec76eb6d63f2c740bdfb27eeb2c31372e90cdb6723fb0b25009320e559b334fdc204700d84001b728e430ac1d4734f0f3b46a55b20e50a2a355c010d2461e2af04587ffcfeaf534462ab63fff1fb3fb512ab13c86c8d484810ffdeba00ce65860e61f9f091710142d37dbdf4d1eaf5bfd1fcd1ebd6dc8e56cf9fc943f96039ac8784c4bf22ea834efb1a457f9ed200fb48c44c9707f9d75b4438e84a205fd43adea29477f918113f21aa5c4cb39fc9e715104531421c7393a91afd662b73ae2240610e7d91e449add5a9774d0096000a750e88c7d49d2dff01ef04434b244cdc18803ec11eea29a3e409ee13d26fa3dbebd69bff4fe9b7a9d5fb39d3afca9317311528340594ce9ce59bc8d43d85ba2db39fbaf764fdf982caa9dbb133effca64a276ff8b75a7ae9fd99fa5406c80cff82baa9ddc8edadfca750545579deb3e9a1ecad994be6745fb96e6a7da1c01d61122c110d6405347ff8904460a1845bea3df5a8142aabe80b0774ab55ef998ae19b8a6755ca982cfa3f14cfa673f2d59e41ad7abb977bf8b716cdf90bf0145000aceab61a251b6073b80506d407f73c5e2ee5133ab0467849702c56f04e1ff011a24e89ea09a3430a3161dee3ea1e3d97fd32eb3b14ad7fb0ce117b679d44cb53cda9fa85328c040f81c98688758aa265c2c2ef0e1cfb8713e0feeae1c3ade0b70f1f570c18a603eb0231649d631abcbfc3bcea01232bc72c619f4388c88c8588e2df5421a9a5974faef9c8b2d59f162d7bdb3d47ebc12da6a0b3896c0aa2b4ad73058cc7541df1af3145dc1aae1850aed917804ac2051058af620a3754f6333822e3388a122a2b67d9cd5248e3385a13107099444b60ee5f5a7dab655b9d4ebfd33fb465534d55c96524bdb817fb498430b9994f9f12e1663e9d7a2e5227f98948cb1e12c4ded5e11e49d9f46e1a497f7e8ea99279b70e632e10d1de1a040c38d79a90eb7e1ce8d664c36eb54df897d695cee44538a3e05eaf01fb2b60abf8d632c82948eb168b8db295f1382d58b66af49f50d94ff75c6f62e0d98afebe4bde7db46a717f05114cbde3dae4a2e6a6ddbdbdb4fc0cffcc8717e87e0e21e68215dc6a5adcfa9761cdf5264ea3d96a77ba3dd35cda0e862d46fa6eadcc022a5f3c4e0d53cf3d3b6cd83dd34f953b48efd526880510ebe2e1dfbf025d12eceb946152c838ae5b67277abf62fed8270a578852649db1878f213063b13c4af5c2cb7cd1e9351ae651fa842f0a8668b066710414056039859b43fa6ad921cf1e3eae484243be8c19d5327e45b75c26fe6a85884868f85314436aa1dd09e009d7543e53e91d6a71c682c285944d5eb47ad498a0d8331b1d76bbcdd49be454a2082c6cb593ab92e6998b52f7142b91cacd62dd3648d70ad387c95dd6589ff97ec2d4659b8e4cf61ea0d84f0c50aad8eab3a91ec76e99762b20a579eafcc587868ce42bb4913384bca0783461da822b2a33ab1c6bc5e88ef8e466ae65ab022aaa3cbfc957782e89d9e30210351747d6784fabb56c21151a40153063060116317b8329a23e4664e8fb6ac4a1c51c0d2fd535d0eb37bb76cbb65b2dbbdd6cd84ed34ee71f06454b7e85f6e3abf0b2d36cc930a55c6091e415c1683a9e7aee78361a7a93376fdebe7dabb7d3cb85adf764a93c20c37d5699791c28d46cde91b6e32048a70476cfae3b2638b7a04aa3991d76cc488a1dbb76a7d7aaa7f3c82240712a4d4efe8bd394bdb5d1afa753d697abc2293c3c3eab263edb7bcac4e002586462b0385f38b83e9b5d2e66078be1c9e4d8b10faee6b3bf4f2e17c78dba6d1fa8aa5f3b65914659d9d363e74fcc9c2de9843b47cf5b3c2be261fb38bbe245bfb4f69ca3b57b4ebfde2cd401a517a4aaebd59cb5b89c3790b6618a246bca5753558215e102dd2b672ad29524ac4248290b4496b9e036aaa8553358bbd7afb74dfb61818ac89ac1892c8d0a2cdc4edfeed5fb26776c41d5a65e22cda27e62a2c7d0259a2d689559f33b63a7d9765f8f39b1fb4aff60a170e1ebd458fa6182fa4d43d54f74dc57ff0109452a660a656e6473747265616d0a656e646f626a0a31392030206f626a0a3c3c2f547970652f4f626a53746d2f4e2031302f46697273742036332f46696c7465722f466c6174654465636f64652f4c656e677468203531373e3e0a73747265616d0a785e9552db6ae330107def57cc63c2928c644bb6b384402eebdd926e30b974979a3ca8ce3411387690e592fe7d91b26dd3857d588460349a3973ce7024300880c71c62108180018888016720060238071948e001c8504002520ae002a220021e4334086f86435cbf9c08d3bab2336a0aa34fb636feb95047c2fbd96271b7fe72a71fc928abeb6a45463f615aaa7d03026fad2a7531aef62501f35d93497dce7b5208e8852c041ec4090c12bec5a93afd20bd3f5888a4c47153506521197074635ddc0b78842b4bc77b482e58a92e2900010c96a3d127aab86a1fade3bd362d790113d59013f14fc69f048274a0b8ae37952eea1d41e4dfa9368d9d1e948138c45f7a670f4d1e86619f7160ff7d8408fb899bf31e388c208efb49f80e2619f3f71a5e32b6c53bf58709e7c995f84ceda9c169dd561638cef5aec91db7e5f652b3c2595db447aa2c6690784df39c3bf08f8a0c3318f8af6c0fbe19e73973006f956ed58bf6d8e4cc39e8a3d72f7a654d5bd8b5215ad6b5c579eeb1b698294395cf3bbfb9ed7e641674b6737a017e6199997ad716643ad3e5cf5517a786bcb566ca5267f6356041cc380b389309170f5d5c6b5b52e7b67aae7541ddab65387f34272a30ed3ca9c2b6a677ee9f8f6517377f27c6e9924a3fa439e8138e4b4ba652563f93b75f27bdb4ffc687cdf79496b32e7e4b87434c815f8cb1798b46a3d1e8e615ce89f7a20a656e6473747265616d0a656e646f626a0a312030206f626a0a3c3c2f547970652f506167652f506172656e742037203020522f4d65646961426f785b302030203539352e323735203834312e3838385d2f5265736f75726365733c3c2f466f6e743c3c2f52322032203020523e3e3e3e2f436f6e74656e74735b33203020525d2f537472756374506172656e747320303e3e0a656e646f626a0a31382030206f626a0a3c3c2f547970652f436174616c6f672f50616765732037203020522f4d65746164617461203133203020522f53747275637454726565526f6f742038203020522f4d61726b496e666f3c3c2f4d61726b656420747275653e3e2f4c616e6728656e2d5553292f566965776572507265666572656e6365733c3c2f446973706c6179446f635469746c6520747275653e3e2f4f7574707574496e74656e74735b3c3c2f547970652f4f7574707574496e74656e742f532f4754535f50444641312f4f7574707574436f6e646974696f6e4964656e74696669657228735247422049454336313936362d322e31292f446573744f757470757450726f66696c65203135203020523e3e5d2f41465b3137203020525d2f4e616d65733c3c2f456d62656464656446696c65733c3c2f4e616d65735b286661637475722d782e786d6c293137203020525d3e3e3e3e3e3e0a656e646f626a0a255461696c203836383720383832340a32302030206f626a0a3c3c2f547970652f585265662f53697a652032312f526f6f74203138203020522f496e666f203134203020522f49445b3c30383938463835443639463846413837463232413831394545423539373234433e3c30383938463835443639463846413837463232413831394545423539373234433e5d2f575b31203220325d2f46696c7465722f466c6174654465636f64652f4465636f64655061726d733c3c2f507265646963746f722031322f436f6c756d6e7320353e3e2f4c656e677468203130313e3e0a73747265616d0a785e55cbb10d82001805e17b2f40a086c41ae228b0028d851513310353e82ef634961ac0fc063a9a2fd79c8108ab7e4bd6eb8a1c6c8461028b3b38d276eff5890d901e6e873a19d983c55a3a724775e16bdcefef3c52389a818ff99560921bfc011ab518350a656e6473747265616d0a656e646f626a0a7374617274787265660a393139300a2525454f460a312030206f626a0a3c3c2f547970652f506167652f506172656e742037203020522f4d65646961426f785b302030203539352e323735203834312e3838385d2f5265736f75726365733c3c2f466f6e743c3c2f52322032203020523e3e3e3e2f436f6e74656e74735b33203020525d2f537472756374506172656e747320302f546162732f532f416e6e6f74735b3231203020525d3e3e0a656e646f626a0a31382030206f626a0a3c3c2f547970652f436174616c6f672f50616765732037203020522f4d65746164617461203133203020522f53747275637454726565526f6f742038203020522f4d61726b496e666f3c3c2f4d61726b656420747275653e3e2f4c616e6728656e2d5553292f566965776572507265666572656e6365733c3c2f446973706c6179446f635469746c6520747275653e3e2f4f7574707574496e74656e74735b3c3c2f547970652f4f7574707574496e74656e742f532f4754535f50444641312f4f7574707574436f6e646974696f6e4964656e74696669657228735247422049454336313936362d322e31292f446573744f757470757450726f66696c65203135203020523e3e5d2f41465b3137203020525d2f4e616d65733c3c2f456d62656464656446696c65733c3c2f4e616d65735b286661637475722d782e786d6c293137203020525d3e3e3e3e2f4163726f466f726d3c3c2f4669656c64735b3231203020525d2f536967466c61677320333e3e2f457874656e73696f6e733c3c2f455349433c3c2f4261736556657273696f6e2f312e372f457874656e73696f6e4c6576656c20313e3e3e3e3e3e0a656e646f626a0a32312030206f626a0a3c3c2f547970652f416e6e6f742f537562747970652f5769646765742f526563745b302030203020305d2f46203133322f502031203020522f46542f5369672f54285365616c292f5455285365616c292f56203232203020523e3e0a656e646f626a0a32322030206f626a0a3c3c2f547970652f5369672f46696c7465722f41646f62652e50504b4c6974652f53756246696c7465722f455453492e43416445532e64657461636865642f4d28443a32303237303130323130353831345a292f4279746552616e67655b30203130343134203131373038203238322020202020202020202020202020202020202020202020202020205d2f436f6e74656e74733c33303832303238323036303932613836343838366637306430313037303261303832303237333330383230323666303230313031333130643330306230363039363038363438303136353033303430323031333030623036303932613836343838366637306430313037303161303832303132393330383230313235333038316362303231343663653061376230636439306436663661623530643764663530336138333638346335333137393133303061303630383261383634386365336430343033303233303134333131323330313030363033353530343033306330393534363537333734326436663665366337393330323031373064333033303330333133303331333033303330333033303330356131383066333933393339333933313332333333303330333033303330333033303561333031343331313233303130303630333535303430333063303935343635373337343264366636653663373933303539333031333036303732613836343863653364303230313036303832613836343863653364303330313037303334323030303462666364653736313135616139383661326432643966646261343134376565316532386338373933613661623530383836616262646435393031666464613933366561623831623762323961336163396534356261393330303062396139643430316533636666353235323761613430376534313838356466613436643966663330306130363038326138363438636533643034303330323033343930303330343630323231303066393831393938306465636561316362396337343263626166646537396266383430326363306538303734646531626165646336356666663562363063353538303232313030646536633063396531316637663634373562363630346133626630346439313639353036303038316161643763623335643230303063343330356562653138363331383230313166333038323031316230323031303133303263333031343331313233303130303630333535303430333063303935343635373337343264366636653663373930323134366365306137623063643930643666366162353064376466353033613833363834633533313739313330306230363039363038363438303136353033303430323031613038313834333031383036303932613836343838366637306430313039303333313062303630393261383634383836663730643031303730313330326630363039326138363438383666373064303130393034333132323034323036656263333437346435363736646137613666623466323764393138613936623731313039313432643936333735343036326166303733356131653230326334333033373036306232613836343838366637306430313039313030323266333132383330323633303234333032323034323038666332653362356431393062646134663161643865353138363137373138366462633436343038663736383234653832633839386264633464613732366533333030613036303832613836343863653364303430333032303434383330343630323231303038356139656164326638346561346534343462333031653238393766383364386437383538346238656339623637393562396364633564386661633863326631303232313030656165333634366263313937383334346432656335623065643135353564613535643339346462633165373334316337666439323734316435383331653262323e3e3e0a656e646f626a0a32332030206f626a0a3c3c2f547970652f585265662f53697a652032342f526f6f74203138203020522f496e666f203134203020522f5072657620393139302f49445b3c30383938463835443639463846413837463232413831394545423539373234433e3c34373837346265376332306333366438383038646163623238663261316565653e5d2f575b31203520315d2f496e6465785b3120312031382031203231203120323220312032332031205d2f4c656e6774682033353e3e0a73747265616d0a010000002548000100000025e7000100000027a50001000000281100010000002dc6000a656e6473747265616d0a656e646f626a0a7374617274787265660a31313731380a2525454f460a
acme	01a2d60c-d532-720a-aa07-a5aa4ac98c73	\\x05606a0eddc03e5b2b6806fea43f009caa05c7f20818022aee27cb2ff99ab737	2145916800000	0	0	0	\N	\N	\N	\N	{"createdAt":"2027-01-02T10:58:14.962Z","caller":"acme","reference":"B-1","labels":{},"template":"note","scope":"system","revision":1,"profileVersion":2,"engineVersion":"0.1.0","format":"HTML","language":"en-US","timeZone":"UTC","size":211,"seal":{"keyId":"01a2d60c-d477-776a-ad04-e49c2ae6125b","detached":true,"timeStamped":false},"audit":{"user":"acme","keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","sessionId":null,"host":"vm","activityId":"01a2d60c-d4e7-7689-9904-95265108bf34","requestId":"01a2d60c-d4e7-7689-9904-95265108bf34","clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","batchId":"01a2d60c-d4eb-738a-a3fd-aa8713834055"}}	[]	\\x308202a006092a864886f70d010702a08202913082028d020101310d300b0609608648016503040201300b06092a864886f70d010701a0820129308201253081cb02146ce0a7b0cd90d6f6ab50d7df503a83684c531791300a06082a8648ce3d04030230143112301006035504030c09546573742d6f6e6c793020170d3030303130313030303030305a180f39393939313233303030303030305a30143112301006035504030c09546573742d6f6e6c793059301306072a8648ce3d020106082a8648ce3d03010703420004bfcde76115aa986a2d2d9fdba4147ee1e28c8793a6ab50886abbdd5901fdda936eab81b7b29a3ac9e45ba93000b9a9d401e3cff52527aa407e41885dfa46d9ff300a06082a8648ce3d0403020349003046022100f9819980decea1cb9c742cbafde79bf8402cc0e8074de1baedc65fff5b60c558022100de6c0c9e11f7f6475b6604a3bf04d91695060081aad7cb35d2000c4305ebe1863182013d30820139020101302c30143112301006035504030c09546573742d6f6e6c7902146ce0a7b0cd90d6f6ab50d7df503a83684c531791300b0609608648016503040201a081a2301806092a864886f70d010903310b06092a864886f70d010701301c06092a864886f70d010905310f170d3237303130323130353831345a302f06092a864886f70d0109043122042005606a0eddc03e5b2b6806fea43f009caa05c7f20818022aee27cb2ff99ab7373037060b2a864886f70d010910022f312830263024302204208fc2e3b5d190bda4f1ad8e5186177186dbc46408f76824e82c898bdc4da726e3300a06082a8648ce3d0403020448304602210091d5ee87037622b9dcc83377936ef8798c643e632d20cb7435cc6e0212c95427022100ea2f71e6ba5b0e3091115ce738576e0f1a35fac4512ce6ab55832be75c728810	\N	\\x3c21444f43545950452068746d6c3e0a3c68746d6c206c616e673d22656e2d5553223e3c686561643e3c6d65746120636861727365743d227574662d38223e3c6d65746120687474702d65717569763d22436f6e74656e742d53656375726974792d506f6c6963792220636f6e74656e743d227363726970742d73726320276e6f6e65273b206f626a6563742d73726320276e6f6e65273b206672616d652d73726320646174613a3b20626173652d75726920276e6f6e65273b20666f726d2d616374696f6e20276e6f6e6527223e3c703e31
acme	01a2d60c-d537-7517-9646-1914426cf13b	\\x17c12ced49b890aef46cafab740468cabe4e3787dcb8344785894e691432ffce	2145916800000	0	0	0	\N	\N	\N	\N	{"createdAt":"2027-01-02T10:58:14.967Z","caller":"acme","reference":"B-2","labels":{},"template":"note","scope":"system","revision":1,"profileVersion":2,"engineVersion":"0.1.0","format":"HTML","language":"en-US","timeZone":"UTC","size":213,"seal":{"keyId":"01a2d60c-d477-776a-ad04-e49c2ae6125b","detached":true,"timeStamped":false},"audit":{"user":"acme","keyId":"01a2d60c-cee3-7335-9eda-13bea3f7ec0f","sessionId":null,"host":"vm","activityId":"01a2d60c-d4e7-7689-9904-95265108bf34","requestId":"01a2d60c-d4e7-7689-9904-95265108bf34","clientAddress":"127.0.0.1","userAgent":"Python-urllib/3.11","batchId":"01a2d60c-d4eb-738a-a3fd-aa8713834055"}}	[]	\\x3082029f06092a864886f70d010702a08202903082028c020101310d300b0609608648016503040201300b06092a864886f70d010701a0820129308201253081cb02146ce0a7b0cd90d6f6ab50d7df503a83684c531791300a06082a8648ce3d04030230143112301006035504030c09546573742d6f6e6c793020170d3030303130313030303030305a180f39393939313233303030303030305a30143112301006035504030c09546573742d6f6e6c793059301306072a8648ce3d020106082a8648ce3d03010703420004bfcde76115aa986a2d2d9fdba4147ee1e28c8793a6ab50886abbdd5901fdda936eab81b7b29a3ac9e45ba93000b9a9d401e3cff52527aa407e41885dfa46d9ff300a06082a8648ce3d0403020349003046022100f9819980decea1cb9c742cbafde79bf8402cc0e8074de1baedc65fff5b60c558022100de6c0c9e11f7f6475b6604a3bf04d91695060081aad7cb35d2000c4305ebe1863182013c30820138020101302c30143112301006035504030c09546573742d6f6e6c7902146ce0a7b0cd90d6f6ab50d7df503a83684c531791300b0609608648016503040201a081a2301806092a864886f70d010903310b06092a864886f70d010701301c06092a864886f70d010905310f170d3237303130323130353831345a302f06092a864886f70d0109043122042017c12ced49b890aef46cafab740468cabe4e3787dcb8344785894e691432ffce3037060b2a864886f70d010910022f312830263024302204208fc2e3b5d190bda4f1ad8e5186177186dbc46408f76824e82c898bdc4da726e3300a06082a8648ce3d040302044730450220064b43f13eeb4b3548c9930d031632448a557e0c0d53e2de30534e945540563d022100e31473f5346647032d05e8b826426c2c7b00ef7a76b298b6a3a4a98366d81dd9	\N	\\x3c21444f43545950452068746d6c3e0a3c68746d6c206c616e673d22656e2d5553223e3c686561643e3c6d65746120636861727365743d227574662d38223e3c6d65746120687474702d65717569763d22436f6e74656e742d53656375726974792d506f6c6963792220636f6e74656e743d227363726970742d73726320276e6f6e65273b206f626a6563742d73726320276e6f6e65273b206672616d652d73726320646174613a3b20626173652d75726920276e6f6e65273b20666f726d2d616374696f6e20276e6f6e6527223e3c703e302e35
\.


--
-- Data for Name: files; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.files (namespace, sha256, content) FROM stdin;
tenant/default	9e5d96cf2f1368de0e3293e3bd99e48d2a8a81d94cc5a9466c88b6d498b4f5cf	\\x3c73766720786d6c6e733d22687474703a2f2f7777772e77332e6f72672f323030302f737667222077696474683d22363422206865696768743d223634222076696577426f783d22302030203634203634223e0a20203c726563742077696474683d22363422206865696768743d223634222072783d223135222066696c6c3d2223313233663437222f3e0a20203c7061746820643d224d3332203076313922207374726f6b653d222366666622207374726f6b652d77696474683d22322e35222f3e0a20203c636972636c652063783d223332222063793d2233382220723d22362e35222066696c6c3d2223663261393362222f3e0a20203c7061746820643d224d313320333761313920313920302030203120333820307a222066696c6c3d2223666666222f3e0a20203c7061746820643d224d333220353076354d32322034376c2d332e3520332e354d34322034376c332e3520332e3522207374726f6b653d222366326139336222207374726f6b652d77696474683d22322e3522207374726f6b652d6c696e656361703d22726f756e64222f3e0a3c2f7376673e0a
tenant/acme	a3a3326dd1e75ffb7e07270c0f2e59dec4e4002d8c610771daacea3ee8e1131f	\\x3c73766720786d6c6e733d22687474703a2f2f7777772e77332e6f72672f323030302f737667222077696474683d223922206865696768743d2239223e3c7061746820643d224d302030683976397a222066696c6c3d22726564222f3e3c2f7376673e
tenant/acme	a6991c38bdb2ff0c090e5a7b8b8570de437b5b8eff5b27f1faa92f3158cd72d3	\\x3c73766720786d6c6e733d22687474703a2f2f7777772e77332e6f72672f323030302f737667222077696474683d223922206865696768743d2239223e3c7061746820643d224d302030683976397a222066696c6c3d22626c7565222f3e3c2f7376673e
tenant/acme	3639efcd08abb273b1619e82e78c29a7df02c1051b1820e99fc395dcaa3326b8	\\x4869
tenant/acme	3f846a985579df8d460e4d7419f12173bd8fe427539c07f98d600667866d7dce	\\x3c73766720786d6c6e733d22687474703a2f2f7777772e77332e6f72672f323030302f737667222077696474683d223922206865696768743d2239223e3c7061746820643d224d302030683976397a222066696c6c3d22677265656e222f3e3c2f7376673e
tenant/acme	0b3b48b8b0c517e5275fa6308b42fa53f4b01c7e01c19c459cdccf43df5cc6bd	\\x89504e470d0a1a0a0000000d49484452000000640000004608030000000d58c15b00000060504c5445e7e7e7e6e6e6e5e5e5e4e4e4e3e3e3e2e2e2e1e1e1e0e0e0dfdfdfdedededcdcdcd9d9d9d7d7d7cdcdcdc7c7c7c3c3c3b9b9b9b3b3b3b1b1b1adadada2a2a2a0a0a09d9d9d9b9b9b9a9a9a9999999898989797979696969595959494949292924e560c54000001eb4944415478daed98db928320104427a2ee24265ed63501afffff978bb919105029d9da07fa3955a7869e6ea7025f7f20f0100ff1100ff1100ff1907f0ac128720ec1435a04e8168251721dd203ba9d84941ded2ed6b3ac816050749436d72444671024694f19a36d758ad01104834bc746d1be0c1d41303a550dbd536e430ee8061296fd83c1676952820e2047c8871b7bcb6ec560d190964e0cda548985f9b098c2e603329a4ff69e248e7f3e0719295db17d143324e22964a2e890cd570ced21c74336c80ce58a2d7534ac36fdadba3e8ba144c8cc1d0d26d3ab4605e12b26f40bff0eb4e68e8655299428c28a7146c7cc1dad85a09842c9fce979ee0c66ee68d0576fc3b4a2fdcb7cfebb7b7d1a3b1a746f75ae6b66d0f37990bc7e67ea6858aa5ecd288f7ec1705a0e4347c346d3a7e4ffc4f19133a6b4ea3b1ad4d59b694dffe8979824959024dd8ac18614ca2b969f4486b6a36145f5ea74ade4f6d47434280fa07e0d83f70b9dbfa16a14501f40cc52ca8e9e439e07903545b562a03b806c35ebe8396431852b4699f70b6c4de13265be62603a806ccd973f61b03d852b6691cc079b142e4aea17301e40f6e60bfd02e603c8963276b40a8263f5d29d746b8b5001417219ba7e37b54331993f4d12e7e5f7ae3a470a4fc2605711a5f1b8b3fc1f381ee2215bf40b473a2ce3fba5d1310000000049454e44ae426082
tenant/acme	718ab320a9ab8448e83bd18da83c95fb48baa373f8984bda8e511cd74282b41f	\\x89504e470d0a1a0a0000000d4948445200000064000000b408030000005502794900000060504c5445fffffffefffefefefefdfefefdfdfdfcfefdfcfdfdfbfcfcf1f3f2c0dcccbabbba7ab5945aa37a348e5c308e59308c592e8c582f8b582e8b572e8b562d8b572e885526865021844d1e824a395043333935363636343434333333313131292828332e18d0000003694944415478daed9bc962ab300c45053418e3099c60f33afeff5f3e19429aa421850475a5bbe806dba7923c64a10b30a7a24c7f2b2995d65de36faae9b4565256696459c04a65650620707d13925a3fa376f86c90248e93962b058184d0c7cea11a3fab267def621f90739cb84c4506a2464270d6b57e815a1c88c3752d205b96b41c87d53a26825fa1c489bac67f315f9429a9fbb08e307142afe5829c09a8547c0871c44455e1227737550ed2f48f22464c6f24e477b65951401d82f54fc98650a795e61800aa77ce3f29e77a352c76bbe4958eb6f54fabb55157b7cb5f4085e5f09b080b53dd8aa5c82b138cdf48b85495ffa0e049d5fd660ca4f43add1c5717e24e45eb37948d6a7775610aa8fb4d19a92ef5e5a92c4106d76e0b695d90e75b6c28baf31bcb5d16bfc44368fde6b278284fa1ec404602462abec4c58f81081d6820418b724a56dd9330c61d568ed73b06e268200e4319ae7dc240be43290ab2408650d2d3f292cea1f774148908a23372795608cb7e2a3dd0666bcc17d0666bcc17081d6923891a7fcb99aea584b41d3ef7c425198bf22710450f51a02235242ad0a1a185344103edde1af71790339002fe0fc410863084210c61084318c210863084210c61084318c210863084210c61084318c210863084210c61084308207b7ac61eec819a71b0a0e9fb56f4df40fea40347d277e048901d75e13b09c204dafeae6004142ad2b6c34595cc13d43d7775f2ca347bc27cb5fba622ee1a9dfa464bda7c8d1db0c9184097af763f5a054a20dc5fb8b7c6565eca06c2d43a588c4e0a4d158a8dfae8ab48a11035f735532040d7327cde585fe495a3d860edde9d5904d25931db43ccd4f07e32866c9f304cd68539a4c826474573a69545be9a99fc149726b7125fc843fad69d6bdddb7439b33944796d3e1a1d284df7faad8f6097ff28bb9ee9afdc27939746f506877e7e4cfa5c09b9986970f7fe74b765028b6fbad7d3c8f7b590f399c8d889eca66f4ef55b41308edbfe39a4d4611b081e90398f5ef602f5c70690b7af1ac4ac0f30df897f9fef5b40ca794b630ed5db361060c8fddbf051481f5a6b9b5f1f9ab6b1c9f6fb18e44b0f16e6ced9bb72dd6860fe9eb90282430b592b63e22f3246d552bc3c0a196ce59544d4ac6a29abc1545e3d0ac944b95be2acde9565f630240dcdf2f217a55b2a87a720cbc410863084210c61084396cffc0fb545562b2dd6faef0000000049454e44ae426082
tenant/acme	bf7bc0f22445981b200f1832879499a8fb0ac461a418e64b53325e099a9ff802	\\x89504e470d0a1a0a0000000d49484452000000f0000000780803000000fb688f1500000060504c5445fffffffefefefdfdfdfcfcfdf2f5f7c5ced9a8b5c36475885656565655545555555255583b4d6021508319497b15477d15467b14488014467d14467c14467b12477f36363634333133333433333333333211447b28394c073c750238722d2c2bcdbd71ed000004fd4944415478daed9cdb829b2010863909d974051b8dab21eafbbf65074db2cd269e515be1bf692fb2fe7e0c0ca20c08d91046ec703c1ce7eb700c1041ffbe3cb007f6c01ed8037b600fec813db007f6c01ed8037b600fec813db007f6c01ed8037b600fec8107800c14c1f68031c533359195504a87ffdc6284670b6e9c8ca4c6b4e957940d962d60cee6aa0913a1c39989a1650117221cae5f1f471bfaf80c674b081eb03bc7005c6819c645a8cba228f45025b680a59e2bb8ed52878233332e07e106222c0bada41a21690df8ace64b2ac00e4560d26ecf7837b81058808dc7e86411388a2d08a881d920d3cecc5ce342038dbd3e005be1fd650bd8304b5523b7676c680bae0ba5265cfc248f1f76f4690db88e73a1786b902962a29c840b8aa41d7dca536c534a9782bd27a68887859c7ce5b325d9e5351dbb0c8377c4c00bb96afa85234b8aad4bea82bf121bde58c5bb948a5f89f7ccfb8e98a260c7bc35f1d33886d55da877cc6b9275c8be9f33616d2466e4e7ff42b214dfeb2718c0e5ce790df16318c3f364a1f6ce1bab44b1dbdb23828403c0b12a44034c9d08704ddc646a4702fc08317125c04d88090459b8032c4c9f6652bb02aca579b7e7c01cfcf75c8c88333dbaeed304edfd29fae713350a74ec907400eb60e50eaf8275b1700b58b807ec50ceaab3167289d71023a7788118c58ec903ef1e38718b3741d22d60e99fb4760fecdce221700b3870ef050075eb158fd9b853ba036c5ee221a662575ed3c631331fc35d7a118f891b1f876f4f59a5f99a86b12b79badef680913b21beef01c0c48d109b0037fb4ca91b8f97ea7be712456254a74e6a6db7a49d642f4bf1d8a9454674ea244a4ef75da0d1fad093ed9f376ad5db3cd4203fb08aa2ab94571981f3ca719e6eafd4f356bc81993a01bbeb35cbbe8cb2eb355a177986bdfab1d9d2ecc5eb254e62f0336e7906ca2ff0bfab3c9fa3b57067d8ff3d80ef35772671453ded0b7e17f0ba29336d0dcd9cac15dea9f651cd8b5fea3bbaf7ff27d0bee0973f093c33b90af10c7ba580f7b5d20362cc75fb96783084abe72f32adbc02f10c7ba9357f5bbe0431e649d152c1d3660896f90ac4d3ed952c42de56c903b39328f5bb919c9cda0c8dbe96eed593ed23d95ed4d26c33455c01f26b944fd77643b897e8b46c84a7d92b199721efac4d83d033214bad9ed35772ee303496cb76ea49f64a41742584b7a7941882cc4458dc6a2d1f5d23fbcaf32ecb653bf548fb5bb56519022ea2fdb5d24d356d5116fa56612a7f77b670ddc6bfa55a4a23ed8115608ba69e7650d534bed74b874d0d31fc75dad9c2c6b2584e23ed4b1d86b78ae9c145e2b8f92503ea801b5569b7635a89e687cb688c3ddc3263636be26b66fa5d5d3dc0f1b0e05913e3ed09a578d2a116e6a40720177d8ed92565cd6f17d0587b32f5608b07363bf639e659b5d48123ebdbc3d49c5eb2bcaf53714497015eddde037be09d01438e3f0c48938b9d92b4be3d45fdf3427564082f03bcbe3d1d32f30bb24c8fdec29ea020df6c086f624f70cf28324f3acb1d74b6be3d4541b72374a9c502bc893d419d6d6c5a182f7892ddfaf6c4b471b6518037b1efcc94b0389bb61afb87ed6175dc3a19a63009e2658f66dcc0de7c7b7a6f690c173f8a72037bf3eda94a5f3cb3da90a2a5b581bdf9f654fdf04cd3aa126c95a34637b007cbe0505597b4499819fc5b55478e563a5a750b7b7342e0015ab5cacce407e647ce10c668256d605f9f01c9c5e192c1fa44f080a21586af65fb3f06143efe4ad894570000000049454e44ae426082
\.


--
-- Data for Name: generation; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.generation (id, number) FROM stdin;
1	17
\.


--
-- Data for Name: loose_objects; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.loose_objects (object, object_version, created_at, abandoned) FROM stdin;
\.


--
-- Data for Name: profiles; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.profiles (tenant, version, author, created_at, definition) FROM stdin;
acme	1	acme	1798887494225	{"data":"{\\"name\\": \\"Acme\\"}","assets":{"logo.svg":"a3a3326dd1e75ffb7e07270c0f2e59dec4e4002d8c610771daacea3ee8e1131f"}}
acme	2	acme	1798887494239	{"data":"{\\"name\\": \\"Acme & S\\\\u00f6hne\\"}","assets":{"logo.svg":"a6991c38bdb2ff0c090e5a7b8b8570de437b5b8eff5b27f1faa92f3158cd72d3"}}
\.


--
-- Data for Name: revisions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.revisions (namespace, template, number, author, note, created_at, published_at, imported_by, definition) FROM stdin;
tenant/default	invoice	1	operator	\N	1798887493282	1798887493290	\N	{"kind":"DOCUMENT","source":"<#-- The firm is the letterhead in the tenant's profile. The invented one stands in only if there is none. -->\\n<#assign own = letterhead() isInvented = !own?has_content logo = logoAddress()>\\n<#assign firm = isInvented?then({\\n  \\"brand\\": \\"Lumen & Lark\\", \\"name\\": \\"Lumen & Lark GmbH\\", \\"street\\": \\"Speicherhof 7\\", \\"town\\": \\"20457 Hamburg\\",\\n  \\"email\\": \\"hello@lumen-lark.example\\", \\"iban\\": \\"DE89 3704 0044 0532 0130 00\\", \\"register\\": \\"HRB 000000\\", \\"vatId\\": \\"DE000000000\\"\\n}, own)>\\n<#assign sender = joined([firm.name, firm.street!, firm.town!], \\" · \\")>\\n<#assign imprint = joined([\\n  sender,\\n  joined([firm.register!, labelled(crms.t(\\"vatId\\"), firm.vatId!), firm.email!], \\" · \\"),\\n  joined([labelled(crms.t(\\"directors\\") + \\":\\", firm.directors!), firm.phone!], \\" · \\")\\n], \\"\\\\n\\")>\\n\\n<#-- Numbers are exact decimals. Each line and each VAT rate is rounded once, so what is printed adds up. -->\\n<#function cents amount>\\n  <#return (amount < 0)?then(-1, 1) * (amount?abs * 100)?round / 100>\\n</#function>\\n<#function money amount><#return crms.money(amount, currency)></#function>\\n<#function day iso><#return iso?date.iso?string.long></#function>\\n\\n<#assign net = 0 netByRate = {}>\\n<#list items as item>\\n  <#assign amount = cents(item.quantity * item.price) net += amount>\\n  <#assign netByRate += {item.vat?c: (netByRate[item.vat?c]!0) + amount}>\\n</#list>\\n<#assign total = net>\\n<#list netByRate as rate, base><#assign total += cents(base * rate?number / 100)></#list>\\n<#function joined parts separator><#return parts?filter(part -> part?has_content)?join(separator)></#function>\\n<#function labelled label value><#return value?has_content?then(label + \\" \\" + value, \\"\\")></#function>\\n\\n<!DOCTYPE html>\\n<html lang=\\"${crms.language}\\">\\n<head>\\n<meta charset=\\"utf-8\\">\\n<title>${crms.t(\\"invoice\\")} ${number}</title>\\n<meta name=\\"author\\" content=\\"${firm.name}\\">\\n<style>\\n  :root {\\n    --primary: #123f47; --primary-end: #1d6670; --on-primary: #fff; --quiet-on-primary: #b5d6d9;\\n    --accent-on-primary: #f7c572; --ink: #123f47; --accent: #f2a93b; --accent-ink: #c97d0a;\\n    --tint: #f1f6f6;\\n  }\\n  <@profileColors/>\\n  @page {\\n    size: A4;\\n    margin: 24mm 20mm 26mm;\\n    @top-left { content: \\"${firm.brand}\\"; font: bold 9pt Arial, sans-serif; color: var(--ink) }\\n    @top-right { content: \\"${crms.t(\\"invoice\\")} ${number}\\"; font: 9pt Arial, sans-serif; color: #5d6f73 }\\n    @bottom-left {\\n      content: \\"${crms.lines(imprint)}\\";\\n      white-space: pre-line; font: 7.5pt/1.5 Arial, sans-serif; color: #5d6f73;\\n    }\\n    @bottom-right {\\n      content: \\"${crms.t(\\"page\\")} \\" counter(page) \\" ${crms.t(\\"of\\")} \\" counter(pages);\\n      white-space: nowrap; font: 7.5pt/1.5 Arial, sans-serif; color: #5d6f73;\\n    }\\n  }\\n  @page :first {\\n    margin-top: 18mm;\\n    @top-left { content: none }\\n    @top-right { content: none }\\n  }\\n  @media screen { body { max-width: 170mm; padding: 18mm 6mm } }\\n\\n  body { margin: 0 auto; font: 9.5pt/1.4 Arial, sans-serif; color: #1b2a2d }\\n  h1, h2, p { margin: 0 }\\n  table { border-collapse: collapse }\\n  th, td { padding: 0; text-align: left; vertical-align: top; font-weight: normal }\\n  .quiet { color: #5d6f73 }\\n  .figure { text-align: right; white-space: nowrap }\\n  .label { font-size: 7pt; font-weight: bold; letter-spacing: 0.7pt; text-transform: uppercase }\\n\\n  header { display: flex; align-items: center; height: 15mm }\\n  header img { flex: none; max-width: 60mm; height: 15mm; object-fit: contain; margin-right: 4.5mm }\\n  .firm { font: 20pt/1.15 \\"Times New Roman\\", serif; color: var(--ink) }\\n  .firm i { color: var(--accent-ink) }\\n\\n  /* The address lies in the window of a DL envelope. */\\n  .letter { display: flex; justify-content: space-between; min-height: 37mm; margin-top: 20mm }\\n  .recipient { width: 85mm; font-size: 10.5pt }\\n  .sender { margin-bottom: 3mm; font-size: 7pt }\\n  .facts { width: 66mm }\\n  .facts table { width: 100% }\\n  .facts th { padding-right: 3mm; color: #5d6f73; white-space: nowrap }\\n  .facts td { text-align: right }\\n  .facts th, .facts td { padding-top: 1.2mm; padding-bottom: 1.2mm; border-bottom: 0.5pt solid #d9e2e3 }\\n\\n  .banner {\\n    display: flex; justify-content: space-between; align-items: center;\\n    margin: 3mm 0 5mm; padding: 6mm 7mm; border-radius: 3mm;\\n    background: var(--primary) linear-gradient(100deg, var(--primary), var(--primary-end)); color: var(--on-primary);\\n  }\\n  h1 { font: 26pt/1.1 \\"Times New Roman\\", serif }\\n  h1 span { margin-left: 2mm; font-size: 15pt; color: var(--quiet-on-primary) }\\n  .banner .label { color: var(--accent-on-primary) }\\n  .sum { font-size: 18pt; font-weight: bold; line-height: 1.2 }\\n\\n  .items { width: 100% }\\n  .items th, .items td { padding: 2.4mm 0 2.4mm 5mm; border-bottom: 0.5pt solid #d9e2e3 }\\n  .items th { border-bottom: 1pt solid var(--ink); color: var(--ink); font-weight: bold }\\n  .items th:first-child, .items td:first-child { width: 6mm; padding-left: 0 }\\n  .items tr { break-inside: avoid }\\n  .items p { font-size: 8.5pt }\\n\\n  /* The totals never stand on a page without an item. */\\n  .closing {\\n    display: flex; justify-content: space-between; align-items: flex-start; padding-top: 7mm;\\n    break-before: avoid; break-inside: avoid;\\n  }\\n  .payment { width: 76mm; padding: 4.5mm 5mm; border-radius: 3mm; background: var(--tint); font-size: 8.5pt }\\n  .payment h2 { font: italic 13pt/1.2 \\"Times New Roman\\", serif; color: var(--ink) }\\n  .payment p { margin: 1.5mm 0 2mm }\\n  .payment th { padding-right: 3mm; color: #5d6f73 }\\n  .totals { width: 74mm }\\n  .totals th, .totals td { padding-bottom: 2.2mm }\\n  .totals .total th, .totals .total td {\\n    padding-top: 2.6mm; border-top: 1.5pt solid var(--accent); font-size: 12pt; font-weight: bold; color: var(--ink);\\n  }\\n</style>\\n</head>\\n<body>\\n\\n<header>\\n  <#if logo != \\"\\"><img src=\\"${logo}\\" alt=\\"${firm.brand}\\"></#if>\\n  <div>\\n    <p class=\\"firm\\"><#list firm.brand?split(\\" & \\") as part>${part}<#sep> <i>&amp;</i> </#list></p>\\n    <#if isInvented><p class=\\"quiet\\">${crms.t(\\"tagline\\")}</p></#if>\\n  </div>\\n</header>\\n\\n<div class=\\"letter\\">\\n  <div class=\\"recipient\\">\\n    <p class=\\"sender quiet\\">${sender}</p>\\n    <p>\\n      <b>${customer.name}</b>\\n      <#if customer.contact??><br>${customer.contact}</#if>\\n      <#list customer.address as line><br>${line}</#list>\\n    </p>\\n  </div>\\n  <div class=\\"facts\\">\\n    <table>\\n      <tr><th scope=\\"row\\">${crms.t(\\"date\\")}</th><td>${day(date)}</td></tr>\\n      <tr><th scope=\\"row\\">${crms.t(\\"due\\")}</th><td>${day(due)}</td></tr>\\n      <tr><th scope=\\"row\\">${crms.t(\\"customer\\")}</th><td>${customer.number}</td></tr>\\n      <#if project??><tr><th scope=\\"row\\">${crms.t(\\"project\\")}</th><td>${project}</td></tr></#if>\\n    </table>\\n  </div>\\n</div>\\n\\n<div class=\\"banner\\">\\n  <h1>${crms.t(\\"invoice\\")} <span>${number}</span></h1>\\n  <div class=\\"figure\\">\\n    <p class=\\"label\\">${crms.t(\\"amountDue\\")}</p>\\n    <p class=\\"sum\\">${money(total)}</p>\\n  </div>\\n</div>\\n\\n<table class=\\"items\\">\\n  <thead>\\n    <tr>\\n      <th class=\\"label\\">${crms.t(\\"position\\")}</th>\\n      <th class=\\"label\\">${crms.t(\\"description\\")}</th>\\n      <#list [\\"quantity\\", \\"price\\", \\"vat\\", \\"amount\\"] as column>\\n        <th class=\\"label figure\\">${crms.t(column)}</th>\\n      </#list>\\n    </tr>\\n  </thead>\\n  <tbody>\\n    <#list items as item>\\n      <tr>\\n        <td class=\\"quiet\\">${item?counter}</td>\\n        <td><b>${item.name}</b><#if item.details??><p class=\\"quiet\\">${crms.lines(item.details)}</p></#if></td>\\n        <td class=\\"figure\\">${item.quantity}</td>\\n        <td class=\\"figure\\">${money(item.price)}</td>\\n        <td class=\\"figure quiet\\">${crms.t(\\"percent\\", item.vat)}</td>\\n        <td class=\\"figure\\">${money(cents(item.quantity * item.price))}</td>\\n      </tr>\\n    </#list>\\n  </tbody>\\n</table>\\n\\n<div class=\\"closing\\">\\n  <div class=\\"payment\\">\\n    <h2>${crms.t(\\"thanks\\")}</h2>\\n    <p>${crms.t(\\"terms\\", money(total), day(due))}</p>\\n    <table>\\n      <#list {crms.t(\\"bank\\"): firm.bank!, \\"IBAN\\": firm.iban!, \\"BIC\\": firm.bic!} as label, value>\\n        <#if value?has_content><tr><th scope=\\"row\\">${label}</th><td>${value}</td></tr></#if>\\n      </#list>\\n      <tr><th scope=\\"row\\">${crms.t(\\"reference\\")}</th><td>${number}</td></tr>\\n    </table>\\n  </div>\\n  <table class=\\"totals\\">\\n    <tr><th scope=\\"row\\">${crms.t(\\"net\\")}</th><td class=\\"figure\\">${money(net)}</td></tr>\\n    <#list netByRate as rate, base>\\n      <tr class=\\"quiet\\">\\n        <th scope=\\"row\\">${crms.t(\\"vatOn\\", rate?number, money(base))}</th>\\n        <td class=\\"figure\\">${money(cents(base * rate?number / 100))}</td>\\n      </tr>\\n    </#list>\\n    <tr class=\\"total\\"><th scope=\\"row\\">${crms.t(\\"total\\")}</th><td class=\\"figure\\">${money(total)}</td></tr>\\n  </table>\\n</div>\\n\\n</body>\\n</html>\\n\\n<#-- The rest reads the tenant's profile, as every example does. A template for one firm can do without it. -->\\n\\n<#-- The members of the letterhead that are filled in. Nothing is ever added from the invented firm. -->\\n<#function letterhead>\\n  <#local own = {}>\\n  <#list crms.tenant.letterhead!{} as key, value>\\n    <#local member = (value!\\"\\")?is_string?then((value!\\"\\")?trim, value)>\\n    <#if member?has_content><#local own += {key: member}></#if>\\n  </#list>\\n  <#if !own?has_content><#return own></#if>\\n  <#if !own.name?? && !own.brand??><#stop \\"The profile's letterhead names no firm. Fill in its legal name\\"></#if>\\n  <#return {\\"name\\": own.name!own.brand, \\"brand\\": own.brand!own.name} + own>\\n</#function>\\n<#function logoAddress>\\n  <#if crms.tenant.logo?has_content><#return \\"asset:tenant/\\" + crms.tenant.logo></#if>\\n  <#return isInvented?then(\\"asset:logo.svg\\", \\"\\")>\\n</#function>\\n\\n<#macro profileColors>\\n  <#local chosen = palette()>\\n  <#if chosen?has_content>\\n  :root {\\n    --primary: <@rgb chosen.primary/>;\\n    --primary-end: <@rgb mixed(chosen.primary, blackOrWhiteOn(chosen.text), 0.15)/>;\\n    --on-primary: <@rgb chosen.text/>;\\n    --quiet-on-primary: <@rgb chosen.text/>;\\n    --accent-on-primary: <@rgb readable(chosen.accent, chosen.primary)/>;\\n    --ink: <@rgb readable(chosen.primary, chosen.tint)/>;\\n    --accent: <@rgb chosen.accent/>;\\n    --accent-ink: <@rgb readable(chosen.accent, chosen.tint)/>;\\n    --tint: <@rgb chosen.tint/>;\\n  }\\n  </#if>\\n</#macro>\\n<#-- A colour is read into three numbers, so that nothing else reaches the style sheet. -->\\n<#function profileColor name otherwise>\\n  <#local typed = \\"${(crms.tenant.colors[name])!}\\"?trim digits = typed?remove_beginning(\\"#\\")?c_lower_case>\\n  <#if typed == \\"\\"><#return otherwise></#if>\\n  <#if !digits?matches(\\"([0-9a-f]{3}){1,2}\\")>\\n    <#stop \\"The profile's ${name} colour is \\\\\\"${typed}\\\\\\". Pick one, or write it like #14467c\\">\\n  </#if>\\n  <#local digits = (digits?length == 3)?then(digits?replace(\\"(.)\\", \\"$1$1\\", \\"r\\"), digits) hex = \\"0123456789abcdef\\">\\n  <#return [0, 2, 4]?map(at -> 16 * hex?index_of(digits[at]) + hex?index_of(digits[at + 1]))>\\n</#function>\\n<#function mixed color other share><#return (0..2)?map(at -> (color[at] + (other[at] - color[at]) * share)?round)></#function>\\n<#-- WCAG's relative luminance plus 0.05. A cubic stands in for sRGB's power of 2.4, and is within 0.002 of it. -->\\n<#function brightness color>\\n  <#local linear = color?map(part -> part / 255)?map(part -> part * part * (0.7 + 0.3 * part) + 0.002)>\\n  <#return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05>\\n</#function>\\n<#function blackOrWhiteOn ground><#return (brightness(ground) gt 0.229)?then([0, 0, 0], [255, 255, 255])></#function>\\n<#-- Darkens or lightens a colour until it stands out. Text needs 4.5; the rest is a margin for the cubic. -->\\n<#function readable color ground contrast=4.7>\\n  <#local end = blackOrWhiteOn(ground) behind = brightness(ground)>\\n  <#list 0..9 as step>\\n    <#local tried = mixed(color, end, step / 10) ratio = brightness(tried) / behind>\\n    <#if ratio gte contrast || ratio * contrast lte 1><#return tried></#if>\\n  </#list>\\n  <#return end>\\n</#function>\\n<#function palette>\\n  <#local primary = profileColor(\\"primary\\", []) accent = profileColor(\\"accent\\", primary)>\\n  <#if !accent?has_content><#return {}></#if>\\n  <#local primary = primary?has_content?then(primary, [18, 63, 71]) tint = mixed(primary, [255, 255, 255], 0.94)>\\n  <#return {\\"primary\\": primary, \\"accent\\": accent, \\"tint\\": tint, \\"text\\": blackOrWhiteOn(primary)}>\\n</#function>\\n<#macro rgb color>rgb(${color[0]?c}, ${color[1]?c}, ${color[2]?c})</#macro>\\n","finished":false,"settings":{"language":"en-GB","timeZone":"Europe/Berlin","retention":null,"keepPayload":false,"invoice":null,"pdf":{"accessible":false},"csv":{"plain":null,"delimiter":null,"decimal":null,"bom":null,"escapeFormulas":null,"sheet":null}},"schema":"{\\n  \\"$schema\\": \\"https://json-schema.org/draft/2020-12/schema\\",\\n  \\"title\\": \\"Invoice\\",\\n  \\"type\\": \\"object\\",\\n  \\"required\\": [\\"number\\", \\"date\\", \\"due\\", \\"currency\\", \\"customer\\", \\"items\\"],\\n  \\"additionalProperties\\": false,\\n  \\"properties\\": {\\n    \\"number\\": {\\"$ref\\": \\"#/$defs/line\\"},\\n    \\"date\\": {\\"type\\": \\"string\\", \\"format\\": \\"date\\"},\\n    \\"due\\": {\\"type\\": \\"string\\", \\"format\\": \\"date\\"},\\n    \\"currency\\": {\\"description\\": \\"The template rounds to two places\\", \\"enum\\": [\\"EUR\\", \\"CHF\\", \\"GBP\\", \\"USD\\"]},\\n    \\"project\\": {\\"$ref\\": \\"#/$defs/optionalLine\\"},\\n    \\"customer\\": {\\n      \\"type\\": \\"object\\",\\n      \\"required\\": [\\"number\\", \\"name\\", \\"address\\"],\\n      \\"additionalProperties\\": false,\\n      \\"properties\\": {\\n        \\"number\\": {\\"$ref\\": \\"#/$defs/line\\"},\\n        \\"name\\": {\\"$ref\\": \\"#/$defs/line\\"},\\n        \\"contact\\": {\\"$ref\\": \\"#/$defs/optionalLine\\"},\\n        \\"address\\": {\\"type\\": \\"array\\", \\"minItems\\": 1, \\"maxItems\\": 4, \\"items\\": {\\"$ref\\": \\"#/$defs/line\\"}}\\n      }\\n    },\\n    \\"items\\": {\\n      \\"type\\": \\"array\\",\\n      \\"minItems\\": 1,\\n      \\"items\\": {\\n        \\"type\\": \\"object\\",\\n        \\"required\\": [\\"name\\", \\"quantity\\", \\"price\\", \\"vat\\"],\\n        \\"additionalProperties\\": false,\\n        \\"properties\\": {\\n          \\"name\\": {\\"$ref\\": \\"#/$defs/line\\"},\\n          \\"details\\": {\\"type\\": [\\"string\\", \\"null\\"]},\\n          \\"quantity\\": {\\"type\\": \\"number\\", \\"exclusiveMinimum\\": 0, \\"multipleOf\\": 0.001},\\n          \\"price\\": {\\"description\\": \\"For one unit, without VAT\\", \\"type\\": \\"number\\", \\"multipleOf\\": 0.01},\\n          \\"vat\\": {\\"description\\": \\"In per cent\\", \\"type\\": \\"number\\", \\"minimum\\": 0, \\"maximum\\": 100, \\"multipleOf\\": 0.01}\\n        }\\n      }\\n    }\\n  },\\n  \\"$defs\\": {\\n    \\"line\\": {\\"type\\": \\"string\\", \\"minLength\\": 1, \\"maxLength\\": 120},\\n    \\"optionalLine\\": {\\"anyOf\\": [{\\"$ref\\": \\"#/$defs/line\\"}, {\\"type\\": \\"null\\"}]}\\n  }\\n}\\n","messages":{"de":"{\\n  \\"tagline\\": \\"Lichtplanung und feine Leuchten\\",\\n  \\"invoice\\": \\"Rechnung\\",\\n  \\"date\\": \\"Rechnungsdatum\\",\\n  \\"due\\": \\"Fällig am\\",\\n  \\"customer\\": \\"Kundennummer\\",\\n  \\"project\\": \\"Projekt\\",\\n  \\"amountDue\\": \\"Zu zahlen\\",\\n  \\"position\\": \\"Pos.\\",\\n  \\"description\\": \\"Bezeichnung\\",\\n  \\"quantity\\": \\"Menge\\",\\n  \\"price\\": \\"Einzelpreis\\",\\n  \\"vat\\": \\"USt.\\",\\n  \\"amount\\": \\"Betrag\\",\\n  \\"net\\": \\"Nettobetrag\\",\\n  \\"percent\\": \\"{0} %\\",\\n  \\"vatOn\\": \\"{0} % USt. auf {1}\\",\\n  \\"total\\": \\"Gesamtbetrag\\",\\n  \\"thanks\\": \\"Vielen Dank für Ihren Auftrag.\\",\\n  \\"terms\\": \\"Bitte überweisen Sie {0} bis zum {1}. Das Leistungsdatum entspricht dem Rechnungsdatum.\\",\\n  \\"reference\\": \\"Verwendungszweck\\",\\n  \\"bank\\": \\"Bank\\",\\n  \\"directors\\": \\"Geschäftsführung\\",\\n  \\"vatId\\": \\"USt-IdNr.\\",\\n  \\"page\\": \\"Seite\\",\\n  \\"of\\": \\"von\\"\\n}\\n","en":"{\\n  \\"tagline\\": \\"Lighting design and fine lamps\\",\\n  \\"invoice\\": \\"Invoice\\",\\n  \\"date\\": \\"Invoice date\\",\\n  \\"due\\": \\"Due date\\",\\n  \\"customer\\": \\"Customer no.\\",\\n  \\"project\\": \\"Project\\",\\n  \\"amountDue\\": \\"Amount due\\",\\n  \\"position\\": \\"No.\\",\\n  \\"description\\": \\"Description\\",\\n  \\"quantity\\": \\"Qty\\",\\n  \\"price\\": \\"Unit price\\",\\n  \\"vat\\": \\"VAT\\",\\n  \\"amount\\": \\"Amount\\",\\n  \\"net\\": \\"Subtotal\\",\\n  \\"percent\\": \\"{0}%\\",\\n  \\"vatOn\\": \\"{0}% VAT on {1}\\",\\n  \\"total\\": \\"Total\\",\\n  \\"thanks\\": \\"Thank you for your order.\\",\\n  \\"terms\\": \\"Please transfer {0} by {1}. The date of supply is the invoice date.\\",\\n  \\"reference\\": \\"Reference\\",\\n  \\"bank\\": \\"Bank\\",\\n  \\"directors\\": \\"Managing director\\",\\n  \\"vatId\\": \\"VAT ID\\",\\n  \\"page\\": \\"Page\\",\\n  \\"of\\": \\"of\\"\\n}\\n"},"sample":"{\\n  \\"number\\": \\"2027-0142\\",\\n  \\"date\\": \\"2027-03-12\\",\\n  \\"due\\": \\"2027-04-11\\",\\n  \\"currency\\": \\"EUR\\",\\n  \\"customer\\": {\\n    \\"number\\": \\"C-2081\\",\\n    \\"name\\": \\"Hotel Möwenblick GmbH & Co. KG\\",\\n    \\"contact\\": \\"Johanna Krüger\\",\\n    \\"address\\": [\\"Strandpromenade 18\\", \\"18225 Kühlungsborn\\"]\\n  },\\n  \\"project\\": \\"Lobby & library\\",\\n  \\"items\\": [\\n    {\\"name\\": \\"Lighting design\\", \\"details\\": \\"Concept, calculation and plans, by the hour\\", \\"quantity\\": 14.5, \\"price\\": 95, \\"vat\\": 19},\\n    {\\"name\\": \\"Pendant lamp “Halo 60”\\", \\"details\\": \\"Hand-blown opal glass, brushed brass\\", \\"quantity\\": 6, \\"price\\": 489, \\"vat\\": 19},\\n    {\\"name\\": \\"Reading lamp “Wren”\\", \\"details\\": \\"Oiled oak, linen shade, dimmable\\", \\"quantity\\": 8, \\"price\\": 214.5, \\"vat\\": 19},\\n    {\\"name\\": \\"Installation\\", \\"details\\": \\"Two electricians, by the day\\", \\"quantity\\": 2, \\"price\\": 760, \\"vat\\": 19},\\n    {\\"name\\": \\"Book “Rooms of Light”\\", \\"details\\": \\"Clothbound, 240 pages\\", \\"quantity\\": 3, \\"price\\": 44.86, \\"vat\\": 7}\\n  ]\\n}\\n","assets":{"logo.svg":"9e5d96cf2f1368de0e3293e3bd99e48d2a8a81d94cc5a9466c88b6d498b4f5cf"},"sampleAttachments":{}}
tenant/acme	letter	1	acme	The first	1798887494252	1798887494253	\N	{"kind":"DOCUMENT","source":"<p>First","finished":false,"settings":{"language":null,"timeZone":null,"retention":null,"keepPayload":false,"invoice":null,"pdf":{"accessible":false},"csv":{"plain":null,"delimiter":null,"decimal":null,"bom":null,"escapeFormulas":null,"sheet":null}},"schema":null,"messages":{},"sample":null,"assets":{},"sampleAttachments":{}}
tenant/acme	letter	2	acme	\N	1798887494279	1798887494281	\N	{"kind":"DOCUMENT","source":"<img src=\\"asset:tenant/logo.svg\\" alt=\\"\\"><img src=\\"asset:mark.svg\\" alt=\\"\\">\\n<p>${crms.t(\\"greeting\\")} ${name}, ${crms.tenant.name}: ${total} (${\\"2020-06-30T23:30:00Z\\"?datetime.iso?iso_local})","finished":false,"settings":{"language":"de-DE","timeZone":"Europe/Berlin","retention":8,"keepPayload":true,"invoice":null,"pdf":{"accessible":false},"csv":{"plain":null,"delimiter":null,"decimal":null,"bom":null,"escapeFormulas":null,"sheet":null}},"schema":"{\\"type\\": \\"object\\", \\"required\\": [\\"name\\", \\"total\\"]}","messages":{"de":"{\\"greeting\\": \\"Gr\\\\u00fc\\\\u00df Gott\\"}","en":"{\\"greeting\\": \\"Hello\\"}"},"sample":"{\\"name\\": \\"J\\\\u00f6rg\\", \\"total\\": 1234.5}","assets":{"mark.svg":"3f846a985579df8d460e4d7419f12173bd8fe427539c07f98d600667866d7dce"},"sampleAttachments":{"note.txt":"3639efcd08abb273b1619e82e78c29a7df02c1051b1820e99fc395dcaa3326b8"}}
tenant/acme	letter	3	author	\N	1798887494291	\N	\N	{"kind":"DOCUMENT","source":"<p>A draft","finished":false,"settings":{"language":null,"timeZone":null,"retention":null,"keepPayload":false,"invoice":null,"pdf":{"accessible":false},"csv":{"plain":null,"delimiter":null,"decimal":null,"bom":null,"escapeFormulas":null,"sheet":null}},"schema":null,"messages":{},"sample":null,"assets":{},"sampleAttachments":{}}
user/acme/key/01a2d60c-ceec-7247-9247-28e1e17accee	letter	1	author	\N	1798887494308	1798887494312	\N	{"kind":"DOCUMENT","source":"<p>My own","finished":false,"settings":{"language":null,"timeZone":null,"retention":null,"keepPayload":false,"invoice":null,"pdf":{"accessible":false},"csv":{"plain":null,"delimiter":null,"decimal":null,"bom":null,"escapeFormulas":null,"sheet":null}},"schema":null,"messages":{},"sample":null,"assets":{},"sampleAttachments":{}}
tenant/acme	table	1	acme	\N	1798887494329	1798887494331	\N	{"kind":"TABLE","source":"<workbook><sheet name=\\"S\\"><row><cell>ä</cell><cell type=\\"number\\">${n}</cell></row></sheet></workbook>","finished":false,"settings":{"language":null,"timeZone":null,"retention":null,"keepPayload":false,"invoice":null,"pdf":{"accessible":false},"csv":{"plain":null,"delimiter":"|","decimal":null,"bom":false,"escapeFormulas":null,"sheet":null}},"schema":null,"messages":{},"sample":"{\\"n\\": 1.5}","assets":{},"sampleAttachments":{}}
tenant/acme	contract	1	acme	\N	1798887494374	1798887494381	\N	{"kind":"WORD","source":"<?xml version=\\"1.0\\" encoding=\\"UTF-8\\" standalone=\\"yes\\"?>\\n<pkg:package xmlns:pkg=\\"http://schemas.microsoft.com/office/2006/xmlPackage\\">\\n<pkg:part pkg:name=\\"/_rels/.rels\\" pkg:contentType=\\"application/vnd.openxmlformats-package.relationships+xml\\"><pkg:xmlData><Relationships xmlns=\\"http://schemas.openxmlformats.org/package/2006/relationships\\"><Relationship Id=\\"rId1\\" Type=\\"http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument\\" Target=\\"word/document.xml\\"/></Relationships></pkg:xmlData></pkg:part>\\n<pkg:part pkg:name=\\"/word/_rels/document.xml.rels\\" pkg:contentType=\\"application/vnd.openxmlformats-package.relationships+xml\\"><pkg:xmlData><Relationships xmlns=\\"http://schemas.openxmlformats.org/package/2006/relationships\\"><Relationship Id=\\"rId1\\" Type=\\"http://schemas.openxmlformats.org/officeDocument/2006/relationships/styles\\" Target=\\"styles.xml\\"/><Relationship Id=\\"rId2\\" Type=\\"http://schemas.openxmlformats.org/officeDocument/2006/relationships/numbering\\" Target=\\"numbering.xml\\"/><Relationship Id=\\"rId3\\" Type=\\"http://schemas.openxmlformats.org/officeDocument/2006/relationships/footnotes\\" Target=\\"footnotes.xml\\"/><Relationship Id=\\"rId4\\" Type=\\"http://schemas.openxmlformats.org/officeDocument/2006/relationships/header\\" Target=\\"header.xml\\"/><Relationship Id=\\"rId5\\" Type=\\"http://schemas.openxmlformats.org/officeDocument/2006/relationships/footer\\" Target=\\"footer.xml\\"/><Relationship Id=\\"rId6\\" Type=\\"http://schemas.openxmlformats.org/officeDocument/2006/relationships/image\\" Target=\\"media/image1.png\\"/><Relationship Id=\\"rId7\\" Type=\\"http://schemas.openxmlformats.org/officeDocument/2006/relationships/hyperlink\\" Target=\\"$%7bcustomer.portal%7d\\" TargetMode=\\"External\\"/><Relationship Id=\\"rId8\\" Type=\\"http://schemas.openxmlformats.org/officeDocument/2006/relationships/settings\\" Target=\\"settings.xml\\"/></Relationships></pkg:xmlData></pkg:part>\\n<pkg:part pkg:name=\\"/word/document.xml\\" pkg:contentType=\\"application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml\\"><pkg:xmlData><w:document xmlns:w=\\"http://schemas.openxmlformats.org/wordprocessingml/2006/main\\" xmlns:r=\\"http://schemas.openxmlformats.org/officeDocument/2006/relationships\\" xmlns:wp=\\"http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing\\" xmlns:a=\\"http://schemas.openxmlformats.org/drawingml/2006/main\\" xmlns:pic=\\"http://schemas.openxmlformats.org/drawingml/2006/picture\\"><w:body><w:p><w:pPr><w:pStyle w:val=\\"Title\\"/></w:pPr><w:r><w:t xml:space=\\"preserve\\">Service contract ${number}</w:t></w:r></w:p><w:p><w:pPr></w:pPr><w:r><w:t xml:space=\\"preserve\\">between </w:t></w:r><w:r><w:rPr><w:rStyle w:val=\\"Strong\\"/></w:rPr><w:t xml:space=\\"preserve\\">Example Service Ltd</w:t></w:r><w:r><w:t xml:space=\\"preserve\\"> and</w:t></w:r></w:p><w:p><w:pPr></w:pPr><w:r><w:rPr><w:rStyle w:val=\\"Strong\\"/></w:rPr><w:t xml:space=\\"preserve\\">${customer.name}</w:t></w:r><w:r><w:br/></w:r><w:r><w:t xml:space=\\"preserve\\">${customer.address}</w:t></w:r></w:p><w:p><w:pPr><w:pStyle w:val=\\"Heading1\\"/></w:pPr><w:r><w:t xml:space=\\"preserve\\">Machines</w:t></w:r></w:p><w:p><w:pPr></w:pPr><w:r><w:t xml:space=\\"preserve\\">From ${start?date.iso?string.long} we service these machines once a year.</w:t></w:r><w:r><w:rPr><w:rStyle w:val=\\"FootnoteReference\\"/></w:rPr><w:footnoteReference w:id=\\"1\\"/></w:r></w:p><w:tbl><w:tblPr><w:tblW w:w=\\"9070\\" w:type=\\"dxa\\"/><w:tblBorders><w:bottom w:val=\\"single\\" w:sz=\\"4\\" w:color=\\"A0A0A0\\"/><w:insideH w:val=\\"single\\" w:sz=\\"4\\" w:color=\\"A0A0A0\\"/></w:tblBorders><w:tblLayout w:type=\\"fixed\\"/><w:tblCellMar><w:left w:w=\\"100\\" w:type=\\"dxa\\"/><w:right w:w=\\"100\\" w:type=\\"dxa\\"/></w:tblCellMar></w:tblPr><w:tblGrid><w:gridCol w:w=\\"1900\\"/><w:gridCol w:w=\\"3700\\"/><w:gridCol w:w=\\"1900\\"/><w:gridCol w:w=\\"1570\\"/></w:tblGrid><w:tr><w:trPr><w:cantSplit/><w:tblHeader/></w:trPr><w:tc><w:tcPr><w:tcW w:w=\\"1900\\" w:type=\\"dxa\\"/><w:shd w:val=\\"clear\\" w:color=\\"auto\\" w:fill=\\"DCE6F2\\"/><w:vAlign w:val=\\"center\\"/></w:tcPr><w:p><w:pPr><w:pStyle w:val=\\"Cell\\"/></w:pPr><w:r><w:rPr><w:rStyle w:val=\\"Strong\\"/></w:rPr><w:t xml:space=\\"preserve\\">Picture</w:t></w:r></w:p></w:tc><w:tc><w:tcPr><w:tcW w:w=\\"3700\\" w:type=\\"dxa\\"/><w:shd w:val=\\"clear\\" w:color=\\"auto\\" w:fill=\\"DCE6F2\\"/><w:vAlign w:val=\\"center\\"/></w:tcPr><w:p><w:pPr><w:pStyle w:val=\\"Cell\\"/></w:pPr><w:r><w:rPr><w:rStyle w:val=\\"Strong\\"/></w:rPr><w:t xml:space=\\"preserve\\">Machine</w:t></w:r></w:p></w:tc><w:tc><w:tcPr><w:tcW w:w=\\"1900\\" w:type=\\"dxa\\"/><w:shd w:val=\\"clear\\" w:color=\\"auto\\" w:fill=\\"DCE6F2\\"/><w:vAlign w:val=\\"center\\"/></w:tcPr><w:p><w:pPr><w:pStyle w:val=\\"Cell\\"/></w:pPr><w:r><w:rPr><w:rStyle w:val=\\"Strong\\"/></w:rPr><w:t xml:space=\\"preserve\\">Serial number</w:t></w:r></w:p></w:tc><w:tc><w:tcPr><w:tcW w:w=\\"1570\\" w:type=\\"dxa\\"/><w:shd w:val=\\"clear\\" w:color=\\"auto\\" w:fill=\\"DCE6F2\\"/><w:vAlign w:val=\\"center\\"/></w:tcPr><w:p><w:pPr><w:pStyle w:val=\\"Cell\\"/><w:jc w:val=\\"right\\"/></w:pPr><w:r><w:rPr><w:rStyle w:val=\\"Strong\\"/></w:rPr><w:t xml:space=\\"preserve\\">Yearly fee</w:t></w:r></w:p></w:tc></w:tr><w:tr><w:trPr><w:cantSplit/></w:trPr><w:tc><w:tcPr><w:tcW w:w=\\"1900\\" w:type=\\"dxa\\"/><w:vAlign w:val=\\"center\\"/></w:tcPr><w:p><w:pPr><w:pStyle w:val=\\"Cell\\"/></w:pPr><w:r><w:rPr><w:rStyle w:val=\\"Directive\\"/></w:rPr><w:t xml:space=\\"preserve\\">&lt;#list machines as machine&gt;</w:t></w:r></w:p></w:tc><w:tc><w:tcPr><w:tcW w:w=\\"3700\\" w:type=\\"dxa\\"/><w:vAlign w:val=\\"center\\"/></w:tcPr><w:p><w:pPr><w:pStyle w:val=\\"Cell\\"/></w:pPr><w:r><w:t xml:space=\\"preserve\\"></w:t></w:r></w:p></w:tc><w:tc><w:tcPr><w:tcW w:w=\\"1900\\" w:type=\\"dxa\\"/><w:vAlign w:val=\\"center\\"/></w:tcPr><w:p><w:pPr><w:pStyle w:val=\\"Cell\\"/></w:pPr><w:r><w:t xml:space=\\"preserve\\"></w:t></w:r></w:p></w:tc><w:tc><w:tcPr><w:tcW w:w=\\"1570\\" w:type=\\"dxa\\"/><w:vAlign w:val=\\"center\\"/></w:tcPr><w:p><w:pPr><w:pStyle w:val=\\"Cell\\"/><w:jc w:val=\\"right\\"/></w:pPr><w:r><w:t xml:space=\\"preserve\\"></w:t></w:r></w:p></w:tc></w:tr><w:tr><w:trPr><w:cantSplit/></w:trPr><w:tc><w:tcPr><w:tcW w:w=\\"1900\\" w:type=\\"dxa\\"/><w:vAlign w:val=\\"center\\"/></w:tcPr><w:p><w:pPr><w:pStyle w:val=\\"Cell\\"/></w:pPr><w:r><w:drawing><wp:inline><wp:extent cx=\\"1000000\\" cy=\\"700000\\"/><wp:docPr id=\\"1\\" name=\\"Photo\\" descr=\\"attachment:${machine.photo}&#xA;${machine.name}\\"/><a:graphic><a:graphicData uri=\\"http://schemas.openxmlformats.org/drawingml/2006/picture\\"><pic:pic><pic:nvPicPr><pic:cNvPr id=\\"0\\" name=\\"Photo\\"/><pic:cNvPicPr/></pic:nvPicPr><pic:blipFill><a:blip r:embed=\\"rId6\\"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill><pic:spPr><a:xfrm><a:off x=\\"0\\" y=\\"0\\"/><a:ext cx=\\"1000000\\" cy=\\"700000\\"/></a:xfrm><a:prstGeom prst=\\"rect\\"><a:avLst/></a:prstGeom></pic:spPr></pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r></w:p></w:tc><w:tc><w:tcPr><w:tcW w:w=\\"3700\\" w:type=\\"dxa\\"/><w:vAlign w:val=\\"center\\"/></w:tcPr><w:p><w:pPr><w:pStyle w:val=\\"Cell\\"/></w:pPr><w:r><w:t xml:space=\\"preserve\\">${machine.name}</w:t></w:r></w:p></w:tc><w:tc><w:tcPr><w:tcW w:w=\\"1900\\" w:type=\\"dxa\\"/><w:vAlign w:val=\\"center\\"/></w:tcPr><w:p><w:pPr><w:pStyle w:val=\\"Cell\\"/></w:pPr><w:r><w:t xml:space=\\"preserve\\">${machine.serial}</w:t></w:r></w:p></w:tc><w:tc><w:tcPr><w:tcW w:w=\\"1570\\" w:type=\\"dxa\\"/><w:vAlign w:val=\\"center\\"/></w:tcPr><w:p><w:pPr><w:pStyle w:val=\\"Cell\\"/><w:jc w:val=\\"right\\"/></w:pPr><w:r><w:t xml:space=\\"preserve\\">${crms.money(machine.fee, “EUR”)}</w:t></w:r></w:p></w:tc></w:tr><w:tr><w:trPr><w:cantSplit/></w:trPr><w:tc><w:tcPr><w:tcW w:w=\\"1900\\" w:type=\\"dxa\\"/><w:vAlign w:val=\\"center\\"/></w:tcPr><w:p><w:pPr><w:pStyle w:val=\\"Cell\\"/></w:pPr><w:r><w:rPr><w:rStyle w:val=\\"Directive\\"/></w:rPr><w:t xml:space=\\"preserve\\">&lt;/#list&gt;</w:t></w:r></w:p></w:tc><w:tc><w:tcPr><w:tcW w:w=\\"3700\\" w:type=\\"dxa\\"/><w:vAlign w:val=\\"center\\"/></w:tcPr><w:p><w:pPr><w:pStyle w:val=\\"Cell\\"/></w:pPr><w:r><w:t xml:space=\\"preserve\\"></w:t></w:r></w:p></w:tc><w:tc><w:tcPr><w:tcW w:w=\\"1900\\" w:type=\\"dxa\\"/><w:vAlign w:val=\\"center\\"/></w:tcPr><w:p><w:pPr><w:pStyle w:val=\\"Cell\\"/></w:pPr><w:r><w:t xml:space=\\"preserve\\"></w:t></w:r></w:p></w:tc><w:tc><w:tcPr><w:tcW w:w=\\"1570\\" w:type=\\"dxa\\"/><w:vAlign w:val=\\"center\\"/></w:tcPr><w:p><w:pPr><w:pStyle w:val=\\"Cell\\"/><w:jc w:val=\\"right\\"/></w:pPr><w:r><w:t xml:space=\\"preserve\\"></w:t></w:r></w:p></w:tc></w:tr><w:tr><w:trPr><w:cantSplit/></w:trPr><w:tc><w:tcPr><w:tcW w:w=\\"1900\\" w:type=\\"dxa\\"/><w:vAlign w:val=\\"center\\"/></w:tcPr><w:p><w:pPr><w:pStyle w:val=\\"Cell\\"/></w:pPr><w:r><w:rPr><w:rStyle w:val=\\"Strong\\"/></w:rPr><w:t xml:space=\\"preserve\\">Total</w:t></w:r></w:p></w:tc><w:tc><w:tcPr><w:tcW w:w=\\"3700\\" w:type=\\"dxa\\"/><w:vAlign w:val=\\"center\\"/></w:tcPr><w:p><w:pPr><w:pStyle w:val=\\"Cell\\"/></w:pPr><w:r><w:t xml:space=\\"preserve\\"></w:t></w:r></w:p></w:tc><w:tc><w:tcPr><w:tcW w:w=\\"1900\\" w:type=\\"dxa\\"/><w:vAlign w:val=\\"center\\"/></w:tcPr><w:p><w:pPr><w:pStyle w:val=\\"Cell\\"/></w:pPr><w:r><w:t xml:space=\\"preserve\\"></w:t></w:r></w:p></w:tc><w:tc><w:tcPr><w:tcW w:w=\\"1570\\" w:type=\\"dxa\\"/><w:vAlign w:val=\\"center\\"/></w:tcPr><w:p><w:pPr><w:pStyle w:val=\\"Cell\\"/><w:jc w:val=\\"right\\"/></w:pPr><w:r><w:rPr><w:rStyle w:val=\\"Strong\\"/></w:rPr><w:t xml:space=\\"preserve\\">${crms.money(total, “EUR”)}</w:t></w:r></w:p></w:tc></w:tr></w:tbl><w:p><w:pPr><w:pStyle w:val=\\"Heading1\\"/></w:pPr><w:r><w:t xml:space=\\"preserve\\">Faults</w:t></w:r></w:p><w:p><w:pPr></w:pPr><w:r><w:t xml:space=\\"preserve\\">Report a fault in </w:t></w:r><w:hyperlink r:id=\\"rId7\\"><w:r><w:rPr><w:rStyle w:val=\\"Hyperlink\\"/></w:rPr><w:t xml:space=\\"preserve\\">your service portal</w:t></w:r></w:hyperlink><w:r><w:t xml:space=\\"preserve\\">. We answer </w:t></w:r><w:r><w:rPr><w:rStyle w:val=\\"Directive\\"/></w:rPr><w:t xml:space=\\"preserve\\">&lt;#if standby&gt;</w:t></w:r><w:r><w:rPr><w:rStyle w:val=\\"Strong\\"/></w:rPr><w:t xml:space=\\"preserve\\">within four hours, day and night</w:t></w:r><w:r><w:rPr><w:rStyle w:val=\\"Directive\\"/></w:rPr><w:t xml:space=\\"preserve\\">&lt;#else&gt;</w:t></w:r><w:r><w:t xml:space=\\"preserve\\">on the next working day</w:t></w:r><w:r><w:rPr><w:rStyle w:val=\\"Directive\\"/></w:rPr><w:t xml:space=\\"preserve\\">&lt;/#if&gt;</w:t></w:r><w:r><w:t xml:space=\\"preserve\\">.</w:t></w:r></w:p><w:p><w:pPr></w:pPr><w:r><w:rPr><w:rStyle w:val=\\"Directive\\"/></w:rPr><w:t xml:space=\\"preserve\\">&lt;#if agreements?has_content&gt;</w:t></w:r></w:p><w:p><w:pPr><w:pStyle w:val=\\"Heading1\\"/></w:pPr><w:r><w:t xml:space=\\"preserve\\">Further agreements</w:t></w:r></w:p><w:p><w:pPr></w:pPr><w:r><w:rPr><w:rStyle w:val=\\"Directive\\"/></w:rPr><w:t xml:space=\\"preserve\\">&lt;#list agreements as agreement&gt;</w:t></w:r></w:p><w:p><w:pPr><w:pStyle w:val=\\"ListNumber\\"/></w:pPr><w:r><w:t xml:space=\\"preserve\\">${agreement}</w:t></w:r></w:p><w:p><w:pPr></w:pPr><w:r><w:rPr><w:rStyle w:val=\\"Directive\\"/></w:rPr><w:t xml:space=\\"preserve\\">&lt;/#list&gt;</w:t></w:r></w:p><w:p><w:pPr></w:pPr><w:r><w:rPr><w:rStyle w:val=\\"Directive\\"/></w:rPr><w:t xml:space=\\"preserve\\">&lt;/#if&gt;</w:t></w:r></w:p><w:p><w:pPr><w:pBdr><w:top w:val=\\"single\\" w:sz=\\"4\\" w:space=\\"4\\" w:color=\\"000000\\"/></w:pBdr><w:spacing w:before=\\"1200\\"/></w:pPr><w:r><w:t xml:space=\\"preserve\\">Place, date and signatures</w:t></w:r></w:p><w:sectPr><w:headerReference w:type=\\"default\\" r:id=\\"rId4\\"/><w:footerReference w:type=\\"default\\" r:id=\\"rId5\\"/><w:pgSz w:w=\\"11906\\" w:h=\\"16838\\"/><w:pgMar w:top=\\"1700\\" w:right=\\"1418\\" w:bottom=\\"1418\\" w:left=\\"1418\\" w:header=\\"709\\" w:footer=\\"709\\" w:gutter=\\"0\\"/></w:sectPr></w:body></w:document></pkg:xmlData></pkg:part>\\n<pkg:part pkg:name=\\"/word/footer.xml\\" pkg:contentType=\\"application/vnd.openxmlformats-officedocument.wordprocessingml.footer+xml\\"><pkg:xmlData><w:ftr xmlns:w=\\"http://schemas.openxmlformats.org/wordprocessingml/2006/main\\" xmlns:r=\\"http://schemas.openxmlformats.org/officeDocument/2006/relationships\\" xmlns:wp=\\"http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing\\" xmlns:a=\\"http://schemas.openxmlformats.org/drawingml/2006/main\\" xmlns:pic=\\"http://schemas.openxmlformats.org/drawingml/2006/picture\\"><w:p><w:pPr><w:pStyle w:val=\\"Footer\\"/></w:pPr><w:r><w:t xml:space=\\"preserve\\">Page </w:t></w:r><w:r><w:fldChar w:fldCharType=\\"begin\\"/></w:r><w:r><w:instrText xml:space=\\"preserve\\"> PAGE </w:instrText></w:r><w:r><w:fldChar w:fldCharType=\\"separate\\"/></w:r><w:r><w:t>1</w:t></w:r><w:r><w:fldChar w:fldCharType=\\"end\\"/></w:r><w:r><w:t xml:space=\\"preserve\\"> of </w:t></w:r><w:r><w:fldChar w:fldCharType=\\"begin\\"/></w:r><w:r><w:instrText xml:space=\\"preserve\\"> NUMPAGES </w:instrText></w:r><w:r><w:fldChar w:fldCharType=\\"separate\\"/></w:r><w:r><w:t>1</w:t></w:r><w:r><w:fldChar w:fldCharType=\\"end\\"/></w:r></w:p></w:ftr></pkg:xmlData></pkg:part>\\n<pkg:part pkg:name=\\"/word/footnotes.xml\\" pkg:contentType=\\"application/vnd.openxmlformats-officedocument.wordprocessingml.footnotes+xml\\"><pkg:xmlData><w:footnotes xmlns:w=\\"http://schemas.openxmlformats.org/wordprocessingml/2006/main\\" xmlns:r=\\"http://schemas.openxmlformats.org/officeDocument/2006/relationships\\" xmlns:wp=\\"http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing\\" xmlns:a=\\"http://schemas.openxmlformats.org/drawingml/2006/main\\" xmlns:pic=\\"http://schemas.openxmlformats.org/drawingml/2006/picture\\"><w:footnote w:type=\\"separator\\" w:id=\\"-1\\"><w:p><w:r><w:separator/></w:r></w:p></w:footnote><w:footnote w:type=\\"continuationSeparator\\" w:id=\\"0\\"><w:p><w:r><w:continuationSeparator/></w:r></w:p></w:footnote><w:footnote w:id=\\"1\\"><w:p><w:pPr><w:pStyle w:val=\\"FootnoteText\\"/></w:pPr><w:r><w:rPr><w:rStyle w:val=\\"FootnoteReference\\"/></w:rPr><w:footnoteRef/></w:r><w:r><w:t xml:space=\\"preserve\\"> We agree each date with ${customer.name} two weeks ahead.</w:t></w:r></w:p></w:footnote></w:footnotes></pkg:xmlData></pkg:part>\\n<pkg:part pkg:name=\\"/word/header.xml\\" pkg:contentType=\\"application/vnd.openxmlformats-officedocument.wordprocessingml.header+xml\\"><pkg:xmlData><w:hdr xmlns:w=\\"http://schemas.openxmlformats.org/wordprocessingml/2006/main\\" xmlns:r=\\"http://schemas.openxmlformats.org/officeDocument/2006/relationships\\" xmlns:wp=\\"http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing\\" xmlns:a=\\"http://schemas.openxmlformats.org/drawingml/2006/main\\" xmlns:pic=\\"http://schemas.openxmlformats.org/drawingml/2006/picture\\"><w:p><w:pPr><w:pStyle w:val=\\"Header\\"/></w:pPr><w:r><w:t xml:space=\\"preserve\\">${number} · ${customer.name}</w:t></w:r></w:p></w:hdr></pkg:xmlData></pkg:part>\\n<pkg:part pkg:name=\\"/word/media/image1.png\\" pkg:contentType=\\"image/png\\"><pkg:binaryData>asset:word/media/image1.png</pkg:binaryData></pkg:part>\\n<pkg:part pkg:name=\\"/word/numbering.xml\\" pkg:contentType=\\"application/vnd.openxmlformats-officedocument.wordprocessingml.numbering+xml\\"><pkg:xmlData><w:numbering xmlns:w=\\"http://schemas.openxmlformats.org/wordprocessingml/2006/main\\" xmlns:r=\\"http://schemas.openxmlformats.org/officeDocument/2006/relationships\\" xmlns:wp=\\"http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing\\" xmlns:a=\\"http://schemas.openxmlformats.org/drawingml/2006/main\\" xmlns:pic=\\"http://schemas.openxmlformats.org/drawingml/2006/picture\\"><w:abstractNum w:abstractNumId=\\"0\\"><w:lvl w:ilvl=\\"0\\"><w:start w:val=\\"1\\"/><w:numFmt w:val=\\"decimal\\"/><w:pStyle w:val=\\"ListNumber\\"/><w:lvlText w:val=\\"%1.\\"/><w:pPr><w:ind w:left=\\"400\\" w:hanging=\\"400\\"/></w:pPr></w:lvl></w:abstractNum><w:num w:numId=\\"1\\"><w:abstractNumId w:val=\\"0\\"/></w:num></w:numbering></pkg:xmlData></pkg:part>\\n<pkg:part pkg:name=\\"/word/settings.xml\\" pkg:contentType=\\"application/vnd.openxmlformats-officedocument.wordprocessingml.settings+xml\\"><pkg:xmlData><w:settings xmlns:w=\\"http://schemas.openxmlformats.org/wordprocessingml/2006/main\\" xmlns:r=\\"http://schemas.openxmlformats.org/officeDocument/2006/relationships\\" xmlns:wp=\\"http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing\\" xmlns:a=\\"http://schemas.openxmlformats.org/drawingml/2006/main\\" xmlns:pic=\\"http://schemas.openxmlformats.org/drawingml/2006/picture\\"><w:footnotePr><w:footnote w:id=\\"-1\\"/><w:footnote w:id=\\"0\\"/></w:footnotePr><w:compat><w:compatSetting w:name=\\"compatibilityMode\\" w:uri=\\"http://schemas.microsoft.com/office/word\\" w:val=\\"15\\"/></w:compat></w:settings></pkg:xmlData></pkg:part>\\n<pkg:part pkg:name=\\"/word/styles.xml\\" pkg:contentType=\\"application/vnd.openxmlformats-officedocument.wordprocessingml.styles+xml\\"><pkg:xmlData><w:styles xmlns:w=\\"http://schemas.openxmlformats.org/wordprocessingml/2006/main\\" xmlns:r=\\"http://schemas.openxmlformats.org/officeDocument/2006/relationships\\" xmlns:wp=\\"http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing\\" xmlns:a=\\"http://schemas.openxmlformats.org/drawingml/2006/main\\" xmlns:pic=\\"http://schemas.openxmlformats.org/drawingml/2006/picture\\"><w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii=\\"Arial\\" w:hAnsi=\\"Arial\\" w:cs=\\"Arial\\"/><w:sz w:val=\\"21\\"/><w:lang w:val=\\"en-GB\\"/></w:rPr></w:rPrDefault><w:pPrDefault><w:pPr><w:spacing w:after=\\"140\\" w:line=\\"264\\" w:lineRule=\\"auto\\"/></w:pPr></w:pPrDefault></w:docDefaults><w:style w:type=\\"paragraph\\" w:styleId=\\"Normal\\" w:default=\\"1\\"><w:name w:val=\\"Normal\\"/><w:qFormat/><w:rPr></w:rPr></w:style><w:style w:type=\\"paragraph\\" w:styleId=\\"Title\\"><w:name w:val=\\"Title\\"/><w:basedOn w:val=\\"Normal\\"/><w:qFormat/><w:pPr><w:spacing w:after=\\"280\\"/></w:pPr><w:rPr><w:b/><w:color w:val=\\"14467C\\"/><w:sz w:val=\\"40\\"/></w:rPr></w:style><w:style w:type=\\"paragraph\\" w:styleId=\\"Heading1\\"><w:name w:val=\\"heading 1\\"/><w:basedOn w:val=\\"Normal\\"/><w:qFormat/><w:pPr><w:keepNext/><w:spacing w:before=\\"360\\" w:after=\\"100\\"/><w:outlineLvl w:val=\\"0\\"/></w:pPr><w:rPr><w:b/><w:color w:val=\\"14467C\\"/><w:sz w:val=\\"26\\"/></w:rPr></w:style><w:style w:type=\\"paragraph\\" w:styleId=\\"Cell\\" w:customStyle=\\"1\\"><w:name w:val=\\"Cell\\"/><w:basedOn w:val=\\"Normal\\"/><w:qFormat/><w:pPr><w:spacing w:before=\\"70\\" w:after=\\"70\\" w:line=\\"240\\" w:lineRule=\\"auto\\"/></w:pPr><w:rPr></w:rPr></w:style><w:style w:type=\\"paragraph\\" w:styleId=\\"ListNumber\\"><w:name w:val=\\"List Number\\"/><w:basedOn w:val=\\"Normal\\"/><w:qFormat/><w:pPr><w:numPr><w:numId w:val=\\"1\\"/></w:numPr><w:spacing w:after=\\"60\\"/></w:pPr><w:rPr></w:rPr></w:style><w:style w:type=\\"paragraph\\" w:styleId=\\"Header\\"><w:name w:val=\\"header\\"/><w:basedOn w:val=\\"Normal\\"/><w:qFormat/><w:pPr><w:jc w:val=\\"right\\"/></w:pPr><w:rPr><w:color w:val=\\"595959\\"/><w:sz w:val=\\"17\\"/></w:rPr></w:style><w:style w:type=\\"paragraph\\" w:styleId=\\"Footer\\"><w:name w:val=\\"footer\\"/><w:basedOn w:val=\\"Normal\\"/><w:qFormat/><w:pPr><w:jc w:val=\\"right\\"/></w:pPr><w:rPr><w:color w:val=\\"595959\\"/><w:sz w:val=\\"17\\"/></w:rPr></w:style><w:style w:type=\\"paragraph\\" w:styleId=\\"FootnoteText\\"><w:name w:val=\\"footnote text\\"/><w:basedOn w:val=\\"Normal\\"/><w:qFormat/><w:rPr><w:sz w:val=\\"17\\"/></w:rPr></w:style><w:style w:type=\\"character\\" w:styleId=\\"Strong\\"><w:name w:val=\\"Strong\\"/><w:qFormat/><w:rPr><w:b/></w:rPr></w:style><w:style w:type=\\"character\\" w:styleId=\\"Directive\\" w:customStyle=\\"1\\"><w:name w:val=\\"Directive\\"/><w:qFormat/><w:rPr><w:color w:val=\\"B35900\\"/></w:rPr></w:style><w:style w:type=\\"character\\" w:styleId=\\"Hyperlink\\"><w:name w:val=\\"Hyperlink\\"/><w:qFormat/><w:rPr><w:color w:val=\\"0563C1\\"/><w:u w:val=\\"single\\"/></w:rPr></w:style><w:style w:type=\\"character\\" w:styleId=\\"FootnoteReference\\"><w:name w:val=\\"footnote reference\\"/><w:qFormat/><w:rPr><w:vertAlign w:val=\\"superscript\\"/></w:rPr></w:style></w:styles></pkg:xmlData></pkg:part>\\n</pkg:package>\\n","finished":false,"settings":{"language":null,"timeZone":null,"retention":null,"keepPayload":false,"invoice":null,"pdf":{"accessible":false},"csv":{"plain":null,"delimiter":null,"decimal":null,"bom":null,"escapeFormulas":null,"sheet":null}},"schema":null,"messages":{},"sample":"{\\"number\\": \\"SC-2026-017\\", \\"start\\": \\"2026-04-01\\", \\"customer\\": {\\"name\\": \\"M\\\\u00fcller & S\\\\u00f6hne GmbH\\", \\"address\\": \\"Musterweg 1\\\\n01067 Dresden\\", \\"portal\\": \\"https://service.example.com/c/4711\\"}, \\"machines\\": [{\\"name\\": \\"Compressor K 200\\", \\"serial\\": \\"00340434\\", \\"photo\\": \\"compressor.png\\", \\"fee\\": 1200}, {\\"name\\": \\"Storage tank T 9\\", \\"serial\\": \\"00771209\\", \\"photo\\": \\"tank.png\\", \\"fee\\": 349.5}], \\"total\\": 1549.5, \\"standby\\": true, \\"agreements\\": [\\"Visits take place outside the early shift.\\", \\"Spare parts up to \\\\u20ac50 are included.\\"]}","assets":{"word/media/image1.png":"0b3b48b8b0c517e5275fa6308b42fa53f4b01c7e01c19c459cdccf43df5cc6bd"},"sampleAttachments":{"compressor.png":"bf7bc0f22445981b200f1832879499a8fb0ac461a418e64b53325e099a9ff802","tank.png":"718ab320a9ab8448e83bd18da83c95fb48baa373f8984bda8e511cd74282b41f"}}
system	note	1	operator	\N	1798887494390	1798887494403	\N	{"kind":"DOCUMENT","source":"<p>${1 / n}","finished":false,"settings":{"language":null,"timeZone":null,"retention":null,"keepPayload":false,"invoice":null,"pdf":{"accessible":false},"csv":{"plain":null,"delimiter":null,"decimal":null,"bom":null,"escapeFormulas":null,"sheet":null}},"schema":null,"messages":{},"sample":"{\\"n\\": 4}","assets":{},"sampleAttachments":{}}
tenant/default	forever	1	operator	\N	1798887494408	1798887494423	\N	{"kind":"DOCUMENT","source":"<#list 1.. as i><#list 1.. as j></#list></#list>","finished":false,"settings":{"language":null,"timeZone":null,"retention":null,"keepPayload":false,"invoice":null,"pdf":{"accessible":false},"csv":{"plain":null,"delimiter":null,"decimal":null,"bom":null,"escapeFormulas":null,"sheet":null}},"schema":null,"messages":{},"sample":null,"assets":{},"sampleAttachments":{}}
tenant/acme	e-invoice	1	acme	\N	1798887494438	1798887494447	\N	{"kind":"DOCUMENT","source":"<title>Invoice</title><p>Invoice","finished":false,"settings":{"language":null,"timeZone":null,"retention":null,"keepPayload":false,"invoice":{"profile":"EN16931"},"pdf":{"accessible":true},"csv":{"plain":null,"delimiter":null,"decimal":null,"bom":null,"escapeFormulas":null,"sheet":null}},"schema":null,"messages":{},"sample":null,"assets":{},"sampleAttachments":{}}
\.


--
-- Data for Name: seal_keys; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.seal_keys (tenant, id, source, chain, fingerprint, secret, transit_version, created_by, created_at, retired_at) FROM stdin;
acme	01a2d60c-d3a3-7074-9271-b94f5c0bd2d4	generated	-----BEGIN CERTIFICATE-----\nMIIBlTCCATqgAwIBAgIQWdhvBc2XBov+JzawLnGOsTAKBggqhkjOPQQDAjAlMSMw\nIQYDVQQDDBpDUk1TIHJvb3QgNzMxODViYmRkNzhhOGM0ZTAgFw0yNzAxMDExMDU4\nMTRaGA8yMDU3MDEwMTIyNTgxNFowDzENMAsGA1UEAwwEYWNtZTBZMBMGByqGSM49\nAgEGCCqGSM49AwEHA0IABMdJUDZopwLMXIu7QvFFBkNv2k1905cw1q1Tgl5tErzW\nJ3qVGU6uj747bJqGHfr0fGYT1ESQmkJ9vVtC0x15iAOjYDBeMB8GA1UdIwQYMBaA\nFDkvhtJxzh/bnNVoEzm6KkFALIjmMA4GA1UdDwEB/wQEAwIGwDAdBgNVHQ4EFgQU\ngaJ2mHZDWhRILcmxkzWZxpMbVoUwDAYDVR0TAQH/BAIwADAKBggqhkjOPQQDAgNJ\nADBGAiEAydCDLmKv91hK1LavEYucBWT7ktuA/aoJSjcu26M++eACIQCOzw0GIknV\n7KrTXLiS68QIR63GJMhYLMs5ZxpF9XjeoQ==\n-----END CERTIFICATE-----\n-----BEGIN CERTIFICATE-----\nMIIBkDCCATagAwIBAgIRALA8YflvEqDwMDfNS0HKWLcwCgYIKoZIzj0EAwIwJTEj\nMCEGA1UEAwwaQ1JNUyByb290IDczMTg1YmJkZDc4YThjNGUwIBcNMjcwMTAxMTA1\nODEzWhgPMjEyNzAxMDMxMDU4MTNaMCUxIzAhBgNVBAMMGkNSTVMgcm9vdCA3MzE4\nNWJiZGQ3OGE4YzRlMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAE7vT1aOnUUP72\nGb5qHiUTJ1NDtDhKwcAtPo3PT7VAk47FluCTQWBvJG+uAXC7vurnXHUvIOARspaq\nm9xM4wzPz6NFMEMwDgYDVR0PAQH/BAQDAgEGMB0GA1UdDgQWBBQ5L4bScc4f25zV\naBM5uipBQCyI5jASBgNVHRMBAf8ECDAGAQH/AgEAMAoGCCqGSM49BAMCA0gAMEUC\nIHKRmr6iN2Bnn+/TGoseG22+mhzGddEkPWhQYTIjUuV1AiEAyF/NIUm90oZQv6ts\no0L52YQbw5rIekKYYNKXTc8yeGE=\n-----END CERTIFICATE-----\n	43fe56b8802e4b826b8e183e5d3f31cbd7b7e41a377ab1484a8043d64a99d17b	\N	\N	acme	1798887494563	1798887494691
acme	01a2d60c-d423-702a-afde-ca3deb2789e7	generated	-----BEGIN CERTIFICATE-----\nMIIBlDCCATqgAwIBAgIQGOAtHZbERfAcE1xseHMnxDAKBggqhkjOPQQDAjAlMSMw\nIQYDVQQDDBpDUk1TIHJvb3QgNzMxODViYmRkNzhhOGM0ZTAgFw0yNzAxMDExMDU4\nMTRaGA8yMDU3MDEwMTIyNTgxNFowDzENMAsGA1UEAwwEYWNtZTBZMBMGByqGSM49\nAgEGCCqGSM49AwEHA0IABP/nzIsy8f7XGfitygTsNlKDrkOADErsjmPi3FTBaO6n\nrd3RP7kNpLiz/rLYaxnHaE/okloe8PNGhy9kCod6KFGjYDBeMB8GA1UdIwQYMBaA\nFDkvhtJxzh/bnNVoEzm6KkFALIjmMA4GA1UdDwEB/wQEAwIGwDAdBgNVHQ4EFgQU\nipqYRgPVm9s+nHJvc8Fh2hg0JAowDAYDVR0TAQH/BAIwADAKBggqhkjOPQQDAgNI\nADBFAiEA4QR0P/tY/brNd8ePCZF5z7fnnZYETFUtvRZEMrloEJgCIGWChaqY7j2I\nl6m0XI5tbjk3+E2jiZCC3luDZH2HwKL1\n-----END CERTIFICATE-----\n-----BEGIN CERTIFICATE-----\nMIIBkDCCATagAwIBAgIRALA8YflvEqDwMDfNS0HKWLcwCgYIKoZIzj0EAwIwJTEj\nMCEGA1UEAwwaQ1JNUyByb290IDczMTg1YmJkZDc4YThjNGUwIBcNMjcwMTAxMTA1\nODEzWhgPMjEyNzAxMDMxMDU4MTNaMCUxIzAhBgNVBAMMGkNSTVMgcm9vdCA3MzE4\nNWJiZGQ3OGE4YzRlMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAE7vT1aOnUUP72\nGb5qHiUTJ1NDtDhKwcAtPo3PT7VAk47FluCTQWBvJG+uAXC7vurnXHUvIOARspaq\nm9xM4wzPz6NFMEMwDgYDVR0PAQH/BAQDAgEGMB0GA1UdDgQWBBQ5L4bScc4f25zV\naBM5uipBQCyI5jASBgNVHRMBAf8ECDAGAQH/AgEAMAoGCCqGSM49BAMCA0gAMEUC\nIHKRmr6iN2Bnn+/TGoseG22+mhzGddEkPWhQYTIjUuV1AiEAyF/NIUm90oZQv6ts\no0L52YQbw5rIekKYYNKXTc8yeGE=\n-----END CERTIFICATE-----\n	209c6d6cf0a9a64d6f49f201f627d8fe34653913b1d8fded4022188906e786c1	\N	\N	acme	1798887494691	1798887494775
acme	01a2d60c-d477-776a-ad04-e49c2ae6125b	imported	-----BEGIN CERTIFICATE-----\nMIIBJTCBywIUbOCnsM2Q1varUNffUDqDaExTF5EwCgYIKoZIzj0EAwIwFDESMBAG\nA1UEAwwJVGVzdC1vbmx5MCAXDTAwMDEwMTAwMDAwMFoYDzk5OTkxMjMwMDAwMDAw\nWjAUMRIwEAYDVQQDDAlUZXN0LW9ubHkwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNC\nAAS/zedhFaqYai0tn9ukFH7h4oyHk6arUIhqu91ZAf3ak26rgbeymjrJ5FupMAC5\nqdQB48/1JSeqQH5BiF36Rtn/MAoGCCqGSM49BAMCA0kAMEYCIQD5gZmA3s6hy5x0\nLLr955v4QCzA6AdN4brtxl//W2DFWAIhAN5sDJ4R9/ZHW2YEo78E2RaVBgCBqtfL\nNdIADEMF6+GG\n-----END CERTIFICATE-----\n	8fc2e3b5d190bda4f1ad8e5186177186dbc46408f76824e82c898bdc4da726e3	\\x01e086bfbfe4276a8a6124e72627eb178e1a5f140f7ac726d0bdda200a91f6e02959ba0d6ddd84dcc706421980eaee7193194e3f9716a94ebea9586b645877e4ef29f7e261bf054de3f2bf2e3de77b9441f27de093552fb59eddf7339ab0578330570516ed373d9e3039e73775455d3d06361a269d68364936b691240793b38c3a7fa0cb93b871b0eae3f4bc17088024780823559b47e698230b8b30b5f8e0d5180fa732e92a18	\N	acme	1798887494775	\N
globex	01a2d60c-d4b8-7353-a491-f1b3881293d1	imported	-----BEGIN CERTIFICATE-----\nMIIBJTCBywIUEVSGZKxsbOfbR08gVPmvcKdGl5QwCgYIKoZIzj0EAwIwFDESMBAG\nA1UEAwwJVGVzdC1vbmx5MCAXDTAwMDEwMTAwMDAwMFoYDzk5OTkxMjMwMDAwMDAw\nWjAUMRIwEAYDVQQDDAlUZXN0LW9ubHkwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNC\nAARROXtfCwP5W0SxP4+xWaUai9uVvIaDPml2M8Xhf8kDTTc7dmGS8Z2Rm0lNC7Gq\nG4bjzKGgvwsBsWeIecFzmDziMAoGCCqGSM49BAMCA0kAMEYCIQDNBJTmGBgnrbwN\n+w9jKvH0fsDvLRr+d++wqYBlVfkHNgIhAMBBNg+iWE4+IEm55X6Y4+ePT8GMoxTs\ney5CcwILs2a6\n-----END CERTIFICATE-----\n	57b993f521287d1d20b98221455ab601707946a3e926d35fb26d50e9311bb1e8	\\x014c5a6cec13b0d4119d77e6e916311ffd7a490db33438e112310f6b610bc285bea74f4a46dea202702f76b5398d8098ffe5852c5c7d6018d201d0f0753ef26ed3eb9f90dee694456563e4dfff763f77773688b16bc8dfd953406dbce693a9e6779e8c93e4249da504850c78adc44335a24acef6b23c05b60e384799a45ef17212ab8790b0d8679abcd5b12877b6202892dedda86a89edb317a2e39596c6e12259e0508fb3a3ba	\N	globex	1798887494840	\N
\.


--
-- Data for Name: seal_root; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.seal_root (id, certificate, secret) FROM stdin;
1	-----BEGIN CERTIFICATE-----\nMIIBkDCCATagAwIBAgIRALA8YflvEqDwMDfNS0HKWLcwCgYIKoZIzj0EAwIwJTEj\nMCEGA1UEAwwaQ1JNUyByb290IDczMTg1YmJkZDc4YThjNGUwIBcNMjcwMTAxMTA1\nODEzWhgPMjEyNzAxMDMxMDU4MTNaMCUxIzAhBgNVBAMMGkNSTVMgcm9vdCA3MzE4\nNWJiZGQ3OGE4YzRlMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAE7vT1aOnUUP72\nGb5qHiUTJ1NDtDhKwcAtPo3PT7VAk47FluCTQWBvJG+uAXC7vurnXHUvIOARspaq\nm9xM4wzPz6NFMEMwDgYDVR0PAQH/BAQDAgEGMB0GA1UdDgQWBBQ5L4bScc4f25zV\naBM5uipBQCyI5jASBgNVHRMBAf8ECDAGAQH/AgEAMAoGCCqGSM49BAMCA0gAMEUC\nIHKRmr6iN2Bnn+/TGoseG22+mhzGddEkPWhQYTIjUuV1AiEAyF/NIUm90oZQv6ts\no0L52YQbw5rIekKYYNKXTc8yeGE=\n-----END CERTIFICATE-----\n	\\x0123a71159ca7bec5470df24572da373111a29a509c442b5fc10d05c81f2c9077bb752076c145a60c18656c649b9942054c4e3986d4af0bb7712118cb221620f0a51e044e64da12bfe1473f337a18f150de97e2e2297336aa53ec3d12cb6b9c1cad4993d7eef3201cf2df096cfd66334de68335334e0a9786970b5e6d8a3f056cf0981443ece3e42675add23f974a06494519ee5ac698c31289148d752135d898f46edce4d2baf
\.


--
-- Data for Name: sessions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sessions (id, token_hash, tenant, user_name, identity, account, roles, expires_at) FROM stdin;
01a2d60c-d22c-77a8-b552-88ca3a2e225d	\\x0245943fa8dd371d3b6c95e7fad746f5228b30b38ba6e1ca4730b8b84d32ae6b	acme	ann	account/01a2d60c-cf05-7018-926e-2063e0f99739	01a2d60c-cf05-7018-926e-2063e0f99739	author	1798930694188
\.


--
-- Data for Name: templates; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.templates (namespace, name, scope, kind, latest, published, updated_at) FROM stdin;
tenant/default	invoice	tenant	DOCUMENT	1	1	1798887493290
tenant/acme	letter	tenant	DOCUMENT	3	2	1798887494298
user/acme/key/01a2d60c-ceec-7247-9247-28e1e17accee	letter	user	DOCUMENT	1	1	1798887494312
tenant/acme	table	tenant	TABLE	1	1	1798887494331
tenant/acme	contract	tenant	WORD	1	1	1798887494381
system	note	system	DOCUMENT	1	1	1798887494403
tenant/default	forever	tenant	DOCUMENT	1	1	1798887494423
tenant/acme	e-invoice	tenant	DOCUMENT	1	1	1798887494447
\.


--
-- Data for Name: tenants; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tenants (name, created_at, profile_version, retention_years) FROM stdin;
default	1798887493277	0	\N
acme	1798887493335	2	10
globex	1798887493349	0	\N
\.


--
-- Data for Name: users; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.users (id, tenant, name, role, password_hash, invitation_hash, invitation_expires_at, created_at) FROM stdin;
01a2d60c-cead-758c-b032-15a70104b9cd	default	admin	operator	\N	\\x6e5d8eb6fcad733dbdf16578b299916ee43ce1dff4262ef1bf7665f7d639004b	1799146693293	1798887493293
01a2d60c-cf05-7018-926e-2063e0f99739	acme	ann	author	$argon2id$v=19$m=19456,t=2,p=1$AhzKGdJiXP+EOEDU6fJVtg$WXleYHSO/p1zRJoysQ2dU9O0VuKi8yQ56kw4J83Uv7M	\N	1799146693382	1798887493381
\.


--
-- Name: _sqlx_migrations _sqlx_migrations_pkey; Type: CONSTRAINT; Schema: apalis; Owner: -
--

ALTER TABLE ONLY apalis._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);


--
-- Name: jobs jobs_pkey; Type: CONSTRAINT; Schema: apalis; Owner: -
--

ALTER TABLE ONLY apalis.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);


--
-- Name: workers workers_pkey; Type: CONSTRAINT; Schema: apalis; Owner: -
--

ALTER TABLE ONLY apalis.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);


--
-- Name: _sqlx_migrations _sqlx_migrations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);


--
-- Name: api_keys api_keys_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);


--
-- Name: api_keys api_keys_token_hash_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_token_hash_key UNIQUE (token_hash);


--
-- Name: audit_records audit_records_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.audit_records
    ADD CONSTRAINT audit_records_pkey PRIMARY KEY (id);


--
-- Name: batch_items batch_items_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.batch_items
    ADD CONSTRAINT batch_items_pkey PRIMARY KEY (batch, number);


--
-- Name: batches batches_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.batches
    ADD CONSTRAINT batches_pkey PRIMARY KEY (id);


--
-- Name: document_events document_events_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.document_events
    ADD CONSTRAINT document_events_pkey PRIMARY KEY (tenant, document, id);


--
-- Name: document_terms document_terms_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.document_terms
    ADD CONSTRAINT document_terms_pkey PRIMARY KEY (tenant, term, document);


--
-- Name: documents documents_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_pkey PRIMARY KEY (tenant, id);


--
-- Name: files files_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (namespace, sha256);


--
-- Name: generation generation_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.generation
    ADD CONSTRAINT generation_pkey PRIMARY KEY (id);


--
-- Name: loose_objects loose_objects_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.loose_objects
    ADD CONSTRAINT loose_objects_pkey PRIMARY KEY (object);


--
-- Name: profiles profiles_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.profiles
    ADD CONSTRAINT profiles_pkey PRIMARY KEY (tenant, version);


--
-- Name: revisions revisions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT revisions_pkey PRIMARY KEY (namespace, template, number);


--
-- Name: seal_keys seal_keys_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.seal_keys
    ADD CONSTRAINT seal_keys_pkey PRIMARY KEY (tenant, id);


--
-- Name: seal_root seal_root_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.seal_root
    ADD CONSTRAINT seal_root_pkey PRIMARY KEY (id);


--
-- Name: sessions sessions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);


--
-- Name: sessions sessions_token_hash_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_token_hash_key UNIQUE (token_hash);


--
-- Name: templates templates_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.templates
    ADD CONSTRAINT templates_pkey PRIMARY KEY (namespace, name);


--
-- Name: tenants tenants_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tenants
    ADD CONSTRAINT tenants_pkey PRIMARY KEY (name);


--
-- Name: users users_invitation_hash_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_invitation_hash_key UNIQUE (invitation_hash);


--
-- Name: users users_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (id);


--
-- Name: users users_tenant_name_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_tenant_name_key UNIQUE (tenant, name);


--
-- Name: idx_apalis_jobs_fetch_partial; Type: INDEX; Schema: apalis; Owner: -
--

CREATE INDEX idx_apalis_jobs_fetch_partial ON apalis.jobs USING btree (job_type, priority DESC, run_at) WHERE ((status = 'Pending'::text) OR ((status = 'Failed'::text) AND (attempts < max_attempts)));


--
-- Name: idx_apalis_jobs_lock_by; Type: INDEX; Schema: apalis; Owner: -
--

CREATE INDEX idx_apalis_jobs_lock_by ON apalis.jobs USING btree (lock_by);


--
-- Name: idx_apalis_workers_last_seen; Type: INDEX; Schema: apalis; Owner: -
--

CREATE INDEX idx_apalis_workers_last_seen ON apalis.workers USING btree (last_seen);


--
-- Name: idx_apalis_workers_worker_type; Type: INDEX; Schema: apalis; Owner: -
--

CREATE INDEX idx_apalis_workers_worker_type ON apalis.workers USING btree (worker_type);


--
-- Name: idx_jobs_idempotency_key; Type: INDEX; Schema: apalis; Owner: -
--

CREATE UNIQUE INDEX idx_jobs_idempotency_key ON apalis.jobs USING btree (job_type, idempotency_key);


--
-- Name: lidx; Type: INDEX; Schema: apalis; Owner: -
--

CREATE INDEX lidx ON apalis.jobs USING btree (lock_by);


--
-- Name: lsidx; Type: INDEX; Schema: apalis; Owner: -
--

CREATE INDEX lsidx ON apalis.workers USING btree (last_seen);


--
-- Name: unique_job_id; Type: INDEX; Schema: apalis; Owner: -
--

CREATE UNIQUE INDEX unique_job_id ON apalis.jobs USING btree (id);


--
-- Name: unique_worker_id; Type: INDEX; Schema: apalis; Owner: -
--

CREATE UNIQUE INDEX unique_worker_id ON apalis.workers USING btree (id);


--
-- Name: wtidx; Type: INDEX; Schema: apalis; Owner: -
--

CREATE INDEX wtidx ON apalis.workers USING btree (worker_type);


--
-- Name: api_keys_of_tenant; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX api_keys_of_tenant ON public.api_keys USING btree (tenant, id);


--
-- Name: audit_records_on_shelf; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX audit_records_on_shelf ON public.audit_records USING btree (tenant, class, id);


--
-- Name: batch_items_failed; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX batch_items_failed ON public.batch_items USING btree (batch, number) WHERE (state = 'failed'::text);


--
-- Name: batches_by_idempotency_key; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX batches_by_idempotency_key ON public.batches USING btree (tenant, idempotency_key) WHERE (idempotency_key IS NOT NULL);


--
-- Name: batches_not_cleared; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX batches_not_cleared ON public.batches USING btree (tenant) WHERE (cleared = 0);


--
-- Name: batches_of_tenant; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX batches_of_tenant ON public.batches USING btree (tenant, id);


--
-- Name: batches_running; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX batches_running ON public.batches USING btree (tenant) WHERE (state = 'running'::text);


--
-- Name: current_seal_key; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX current_seal_key ON public.seal_keys USING btree (tenant) WHERE (retired_at IS NULL);


--
-- Name: documents_by_idempotency_key; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX documents_by_idempotency_key ON public.documents USING btree (tenant, idempotency_key) WHERE (idempotency_key IS NOT NULL);


--
-- Name: sessions_of_account; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX sessions_of_account ON public.sessions USING btree (account);


--
-- Name: jobs notify_workers; Type: TRIGGER; Schema: apalis; Owner: -
--

CREATE TRIGGER notify_workers AFTER INSERT ON apalis.jobs FOR EACH ROW EXECUTE FUNCTION apalis.notify_new_jobs();


--
-- Name: jobs fk_worker_lock_by; Type: FK CONSTRAINT; Schema: apalis; Owner: -
--

ALTER TABLE ONLY apalis.jobs
    ADD CONSTRAINT fk_worker_lock_by FOREIGN KEY (lock_by) REFERENCES apalis.workers(id);


--
-- Name: batches batches_tenant_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.batches
    ADD CONSTRAINT batches_tenant_fkey FOREIGN KEY (tenant) REFERENCES public.tenants(name);


--
-- Name: document_events document_events_tenant_document_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.document_events
    ADD CONSTRAINT document_events_tenant_document_fkey FOREIGN KEY (tenant, document) REFERENCES public.documents(tenant, id);


--
-- Name: documents documents_tenant_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_tenant_fkey FOREIGN KEY (tenant) REFERENCES public.tenants(name);


--
-- Name: profiles profiles_tenant_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.profiles
    ADD CONSTRAINT profiles_tenant_fkey FOREIGN KEY (tenant) REFERENCES public.tenants(name);


--
-- Name: revisions revisions_namespace_template_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT revisions_namespace_template_fkey FOREIGN KEY (namespace, template) REFERENCES public.templates(namespace, name);


--
-- Name: seal_keys seal_keys_tenant_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.seal_keys
    ADD CONSTRAINT seal_keys_tenant_fkey FOREIGN KEY (tenant) REFERENCES public.tenants(name);


--
-- Name: sessions sessions_account_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_account_fkey FOREIGN KEY (account) REFERENCES public.users(id) ON DELETE CASCADE;


--
-- Name: sessions sessions_tenant_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_tenant_fkey FOREIGN KEY (tenant) REFERENCES public.tenants(name);


--
-- Name: users users_tenant_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_tenant_fkey FOREIGN KEY (tenant) REFERENCES public.tenants(name);


--
-- PostgreSQL database dump complete
--

\unrestrict 3MGURVeA3X8Yss6zVFuZNWXBJhmdgWuQBVEoWTF7X4MmYQidEBdWN34tw6D2l0B

