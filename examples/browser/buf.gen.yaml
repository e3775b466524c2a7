version: v2
plugins:
  - local: protoc-gen-es
    out: built
