web: campaign web --host 0.0.0.0
worker: campaign worker
