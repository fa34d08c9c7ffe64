-- The services create and migrate their own schemas, and need no others.
GRANT ALL ON `seckill\_%`.* TO 'seckill'@'%';
