apiVersion: 1
providers:
  - name: seckill
    type: file
    options: {path: /seckill}
