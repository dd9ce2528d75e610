-- The two functions by which the log is written. Each call is a whole transaction, so the database
-- never waits for a node while it holds the lock. They are made where they are missing, so one that
-- changes needs a new name.

CREATE OR REPLACE FUNCTION gyoji_append(
    writer text,
    streams text[], versions bigint[], topics text[], states bytea[],
    follows bytea[], least_uptime bigint, most_uptime bigint
) RETURNS void LANGUAGE plpgsql SET search_path FROM CURRENT SET lock_timeout FROM CURRENT
SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    -- Writers take turns, so that positions appear in order and no reader passes over a row.
    -- Unlike a lock on the table, this one is nothing to a vacuum.
    PERFORM pg_advisory_xact_lock('gyoji_events'::regclass::integer, 0);
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        -- Such a transaction sees the log as it was before its turn. This fails if that matters.
        PERFORM FROM unnest(streams, versions) AS new (stream, version) JOIN gyoji_events
        ON originator_id = stream AND originator_version = version - 1 FOR KEY SHARE OF gyoji_events;
    END IF;
    PERFORM FROM unnest(streams, versions, follows) AS new (stream, version, hash)
    WHERE hash <> '' AND (
        SELECT topic = 'commit.v1' AND position(hash IN state) > 0 FROM gyoji_events
        WHERE originator_id = stream AND originator_version = version - 1
    ) IS NOT TRUE;
    IF FOUND THEN
        RAISE integrity_constraint_violation;
    END IF;
    IF least_uptime IS NOT NULL THEN
        PERFORM FROM gyoji_uptime WHERE uptime_ms BETWEEN least_uptime AND most_uptime;
        IF NOT FOUND THEN
            RAISE integrity_constraint_violation;
        END IF;
    END IF;
    INSERT INTO gyoji_events (originator_id, originator_version, topic, state)
    SELECT * FROM unnest(streams, versions, topics, states);
    IF FOUND THEN
        -- A group's names fit, and a node that misses one finds its row a moment later.
        PERFORM pg_notify('gyoji_events', left(writer || ' ' || array_to_string(streams, ' '), 6000));
    END IF;
END $$;

CREATE OR REPLACE FUNCTION gyoji_erase(
    writer text,
    game text, version bigint, follows bytea, tombstone bytea,
    blank_versions bigint[], blank_states bytea[]
) RETURNS void LANGUAGE plpgsql SET search_path FROM CURRENT SET lock_timeout FROM CURRENT AS $$
BEGIN
    PERFORM gyoji_append(
        writer, ARRAY[game], ARRAY[version], '{tombstone.v1}', ARRAY[tombstone],
        ARRAY[follows], NULL, NULL
    );
    UPDATE gyoji_events
    SET originator_id = 'blanks:' || game, topic = 'blank.v1', state = blank.state
    FROM unnest(blank_versions, blank_states) AS blank (place, state)
    WHERE originator_id = game AND originator_version = blank.place;
    DELETE FROM gyoji_events WHERE originator_id = game AND originator_version < version;
    UPDATE gyoji_events SET originator_version = 1
    WHERE originator_id = game AND originator_version = version;
END $$;
