-- Events that the shop's URL has refused, and the later events of their orders, which wait behind them.
CREATE TABLE IF NOT EXISTS failed_events (
  -- The order in which one subject's events are to be delivered.
  number     BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  id         CHAR(26) CHARACTER SET ascii COLLATE ascii_bin NOT NULL UNIQUE,
  event_id   VARCHAR(128) CHARACTER SET ascii COLLATE ascii_bin NOT NULL UNIQUE,
  -- The id of its order, or else of its sale.
  subject    VARCHAR(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  sale_id    VARCHAR(8) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  body       MEDIUMTEXT NOT NULL,
  attempts   INT NOT NULL,
  last_error VARCHAR(255),
  failed_at  DATETIME(3) NOT NULL,
  retry_at   DATETIME(3) NOT NULL,
  KEY by_subject (subject, number),
  KEY by_retry_time (retry_at),
  KEY by_sale (sale_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4;

-- Whoever passes the event outbox to Kafka holds the lock on this one row, so that no event overtakes an earlier one.
CREATE TABLE IF NOT EXISTS event_relay (
  id INT PRIMARY KEY
) ENGINE = InnoDB;

INSERT INTO event_relay VALUES (1) ON DUPLICATE KEY UPDATE id = id;
