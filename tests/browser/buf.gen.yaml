# The types that src/page/player/messages.d.ts derives the page's from.
version: v2
clean: true
plugins:
  - local: protoc-gen-es
    out: generated
    opt: [target=dts, json_types=true, import_extension=js]
