-- The order databases that were known to exist beside this one, so that the loss of one from the list is noticed.
CREATE TABLE IF NOT EXISTS shard_layout (
  database_number INT PRIMARY KEY
) ENGINE = InnoDB;
