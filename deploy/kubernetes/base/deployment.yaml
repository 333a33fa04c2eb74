apiVersion: apps/v1
kind: Deployment
metadata:
  name: tilewalk
spec:
  # No `replicas`: the autoscaler owns it, and each apply would set it back.
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  # A client of the headless Service looks it up at most every 30 seconds, and the answer may be as old again.
  # An update must last longer than both, or the client is left knowing only pods that have gone.
  minReadySeconds: 30
  template:
    metadata:
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8081"
    spec:
      automountServiceAccountToken: false
      # Links would add TILEWALK_* variables, among which the server looks for its options.
      enableServiceLinks: false
      # Above the server's own limit on a shutdown: the delay below, then 15 seconds.
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: tilewalk}
      containers:
        - name: tilewalk
          image: tilewalk:0.1.0
          env:
            - {name: TILEWALK_PROBE_LISTEN, value: "0.0.0.0:8081"}
            # Time for every balancer to learn that the pod is going.
            - {name: TILEWALK_SHUTDOWN_DELAY, value: 5s}
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: probes, containerPort: 8081}
          startupProbe:
            httpGet: {path: /readyz, port: probes}
            periodSeconds: 1
            failureThreshold: 120
          readinessProbe:
            httpGet: {path: /readyz, port: probes}
            periodSeconds: 5
            timeoutSeconds: 2
          livenessProbe:
            httpGet: {path: /livez, port: probes}
            periodSeconds: 10
            timeoutSeconds: 5
          resources:
            # The CPU limit sets the number of workers.
            requests: {cpu: "1", memory: 512Mi}
            limits: {cpu: "2", memory: 1Gi}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            # Whole directories, since a file mounted by subPath is never updated.
            - {name: boards, mountPath: /boards, readOnly: true}
            - {name: dictionaries, mountPath: /dicts, readOnly: true}
      volumes:
        - name: boards
          configMap: {name: tilewalk-boards}
        - name: dictionaries
          persistentVolumeClaim: {claimName: tilewalk-dictionaries, readOnly: true}
