# One address, for a gateway, a mesh or JSON callers. By itself it balances connections, not calls.
apiVersion: v1
kind: Service
metadata:
  name: tilewalk
spec:
  ports:
    - {name: grpc, port: 50051, targetPort: grpc, appProtocol: kubernetes.io/h2c}
---
# Every ready pod's address, for gRPC clients that spread their own calls.
apiVersion: v1
kind: Service
metadata:
  name: tilewalk-replicas
spec:
  clusterIP: None
  ports:
    - {name: grpc, port: 50051, targetPort: grpc, appProtocol: kubernetes.io/h2c}
