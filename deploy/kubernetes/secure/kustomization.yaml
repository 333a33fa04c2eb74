# The base with TLS and bearer tokens, from two Secrets that you make:
#   kubectl create secret tls tilewalk-tls --cert FILE --key FILE
#   kubectl create secret generic tilewalk-tokens --from-file tokens=FILE
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources: [../base]

patches:
  - path: secrets.yaml
  - target: {kind: Service}
    patch: |
      - {op: replace, path: /spec/ports/0/appProtocol, value: https}
