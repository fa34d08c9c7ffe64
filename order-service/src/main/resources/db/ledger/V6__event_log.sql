-- Every event that has been passed to Kafka. A row holds all of one sale's events from one pass of the outbox, because a
-- row for each event would slow down the payments.
CREATE TABLE IF NOT EXISTS event_batches (
  -- It rises with each pass, and is about the pass's time in microseconds since 1970.
  number  BIGINT NOT NULL,
  sale_id CHAR(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  events  INT NOT NULL,
  -- One JSON document on each line.
  bodies  MEDIUMTEXT NOT NULL,
  PRIMARY KEY (number, sale_id),
  KEY by_sale (sale_id, number, events)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4;

-- The batches with an event that has neither been accepted by the shop's URL nor been stored in failed_events.
CREATE TABLE IF NOT EXISTS undelivered_batches (
  sale_id CHAR(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  number  BIGINT NOT NULL,
  PRIMARY KEY (sale_id, number)
) ENGINE = InnoDB;

-- The range of a sale's batches that an operator has asked for again, and that is still to be sent.
CREATE TABLE IF NOT EXISTS event_resends (
  sale_id      CHAR(8) CHARACTER SET ascii COLLATE ascii_bin PRIMARY KEY,
  after_number BIGINT NOT NULL,
  last_number  BIGINT NOT NULL
) ENGINE = InnoDB;
