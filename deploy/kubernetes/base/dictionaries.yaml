# A ConfigMap holds 1 MiB, which is less than a full word list.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: tilewalk-dictionaries
spec:
  # Replicas on several nodes read it while something else adds lists.
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 1Gi}
