-- The health check inserts a row here and deletes it in the same transaction, to learn whether this server takes writes.
CREATE TABLE IF NOT EXISTS health_probe (
  id BIGINT PRIMARY KEY
) ENGINE = InnoDB;
