// Writes schema.json from the definitions that the JSON reader checks files against.
import { writeFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import { jsonSchema } from "tilewave/formats";

const filepath = "schema.json";
writeFileSync(filepath, await format(JSON.stringify(jsonSchema()), { ...(await resolveConfig(filepath)), filepath }));
