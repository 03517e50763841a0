"""Exchanges records with Confluent's own client library, and writes src/testing/vectors/confluent-serializers.json.

    pip install 'confluent-kafka[avro,json,protobuf]' grpcio-tools
    npm run build:node && python3 conformance/real/confluent.py

Confluent serializes each case, for the tests to decode. It also deserializes the simulator's bytes, and this script
fails unless it gets the record back. Its registry is the library's in-memory mock.
"""

import json
import subprocess
import tempfile
from pathlib import Path

import confluent_kafka
from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroDeserializer, AvroSerializer
from confluent_kafka.schema_registry.json_schema import JSONDeserializer, JSONSerializer
from confluent_kafka.schema_registry.protobuf import ProtobufDeserializer, ProtobufSerializer
from confluent_kafka.serialization import MessageField, SerializationContext
from google.protobuf import descriptor_pb2, descriptor_pool, json_format, message_factory
from grpc_tools import protoc

VECTORS = Path("src/testing/vectors/confluent-serializers.json")
CLASSES = {"avro": "KafkaAvro", "json-schema": "json.KafkaJsonSchema", "protobuf": "protobuf.KafkaProtobuf"}
CONTEXT = SerializationContext("t", MessageField.VALUE)


def message_class(schema, name):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "case.proto").write_text(schema)
        assert protoc.main(["protoc", f"-I{folder}", f"-o{folder}/case.set", "case.proto"]) == 0
        pool = descriptor_pool.DescriptorPool()
        pool.Add(descriptor_pb2.FileDescriptorSet.FromString(Path(folder, "case.set").read_bytes()).file[0])
        return message_factory.GetMessageClass(pool.FindMessageTypeByName(name))


def confluent(case):
    """The serializer, the deserializer, and the record as they take it."""
    registry = SchemaRegistryClient.new_client({"url": "mock://"})
    schema, record = case["schema"], json.loads(case["record"])
    if case["format"] == "avro":
        is_raw = schema == '"bytes"'
        return AvroSerializer(registry, schema), AvroDeserializer(registry), record.encode("latin-1") if is_raw else record
    if case["format"] == "json-schema":
        return JSONSerializer(schema, registry), JSONDeserializer(None, schema_registry_client=registry), record
    message = message_class(schema, case["message"])
    return ProtobufSerializer(message, registry), ProtobufDeserializer(message), json_format.ParseDict(record, message())


def simulated(case):
    """The value in the log, which holds one record without a key."""
    script = f"""cat > schema <<'END'\n{case["schema"]}\nEND
lab produce kafka t -X schema.registry.url=mock:// --value-schema schema \\
  -X value.serializer=io.confluent.kafka.serializers.{CLASSES[case["format"]]}Serializer \\
  {"-X value.schema.full.name=" + case["message"] if "message" in case else ""} <<'END'\n{case["record"]}\nEND
lab export kafka t 0"""
    log = subprocess.run(["node", "dist/node/cli.js", "run", "-"], input=script.encode(), stdout=subprocess.PIPE, check=True).stdout
    position = 61
    for _field in ("length", "attributes", "timestamp", "offset", "key length", "value length"):
        while log[position] & 0x80:
            position += 1
        position += 1
    return log[position:-1]


vectors = json.loads(VECTORS.read_text())
vectors["source"] = f"confluent-kafka {confluent_kafka.__version__} for Python, by conformance/real/confluent.py"
for case in vectors["cases"]:
    serialize, deserialize, record = confluent(case)
    case["writtenByConfluent"] = serialize(record, CONTEXT).hex()
    ours = simulated(case)
    assert deserialize(ours, CONTEXT) == record, case["name"]
    case["readByConfluent"] = ours.hex()
    if case["format"] == "protobuf":
        case["shown"] = json.dumps(json_format.MessageToDict(record), ensure_ascii=False, separators=(",", ":"))
    print("identical" if case["writtenByConfluent"] == ours.hex() else "equivalent", case["name"])
VECTORS.write_text(json.dumps(vectors, indent=2, ensure_ascii=False) + "\n")
