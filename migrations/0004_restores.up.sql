-- A tenant has a row here from the restore of a backup until one of its admins resumes it.
CREATE TABLE restores (
    tenant_id      uuid PRIMARY KEY REFERENCES tenants,
    backup_made_at timestamptz NOT NULL,
    restored_at    timestamptz NOT NULL DEFAULT now(),
    deployments    uuid[] NOT NULL -- those that were open in the backup
);
CALL isolate_tenants('restores');

-- A token from a backup may have been revoked since, so it does not work until an admin keeps it.
ALTER TABLE tokens ADD suspended boolean NOT NULL DEFAULT false;

-- A channel from a backup may have been deleted since, so its notices wait until an admin keeps it.
ALTER TABLE channels ADD suspended boolean NOT NULL DEFAULT false;
