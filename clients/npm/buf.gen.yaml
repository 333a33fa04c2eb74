version: v2
inputs:
  - directory: ../../proto
  - directory: proto
plugins:
  - local: protoc-gen-es
    out: gen
    opt: [target=ts, json_types=true, import_extension=js]
