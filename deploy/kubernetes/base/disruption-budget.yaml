apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: tilewalk
spec:
  maxUnavailable: 1
  # A pod that is not ready serves nobody, and must not hold up a node's drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: tilewalk}
