apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

labels:
  - pairs: {app.kubernetes.io/name: tilewalk}
    includeSelectors: true

resources:
  - deployment.yaml
  - services.yaml
  - autoscaler.yaml
  - disruption-budget.yaml
  - dictionaries.yaml

configMapGenerator:
  - name: tilewalk-boards
    files: [boards/knights.yaml]
    # Replicas reload a changed board. A hash in the name would restart them instead.
    options: {disableNameSuffixHash: true}
