apiVersion: apps/v1
kind: Deployment
metadata:
  name: tilewalk
spec:
  template:
    spec:
      containers:
        - name: tilewalk
          env:
            - {name: TILEWALK_TLS_CERT, value: /secrets/tls/tls.crt}
            - {name: TILEWALK_TLS_KEY, value: /secrets/tls/tls.key}
            - {name: TILEWALK_TOKEN_FILE, value: /secrets/tokens/tokens}
          volumeMounts:
            - {name: tls, mountPath: /secrets/tls, readOnly: true}
            - {name: tokens, mountPath: /secrets/tokens, readOnly: true}
      volumes:
        - name: tls
          secret: {secretName: tilewalk-tls}
        - name: tokens
          secret: {secretName: tilewalk-tokens}
