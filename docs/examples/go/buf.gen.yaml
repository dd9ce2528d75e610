# Generates Gyoji's API for Go, into gen/. Change example.com/club to your own module's path.
version: v2
managed:
  enabled: true
  override:
    - file_option: go_package_prefix
      value: example.com/club/gen
plugins:
  - local: protoc-gen-go
    out: gen
    opt: paths=source_relative
  - local: protoc-gen-go-grpc
    out: gen
    opt: paths=source_relative
