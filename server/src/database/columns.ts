declare const jsonOf: unique symbol
/** JSON text of a known type. Users' long texts are stored so too, since the driver cuts a bare string at a NUL. */
export type Json<Value> = string & { readonly [jsonOf]: Value }
export const toJson = <Value>(value: Value) => JSON.stringify(value) as Json<Value>
export const fromJson = <Value>(json: Json<Value>): Value => JSON.parse(json)
export const fromNullableJson = <Value>(json: Json<Value> | null) => (json === null ? null : fromJson(json))

export type Flag = 0 | 1
export const flag = (value: unknown): Flag => (value ? 1 : 0)

// For migrations: a row with one of these columns is deleted with what it belongs to.
export const ofProject = '"projectId" text not null references projects on delete cascade'
export const ofDocument = '"documentId" text not null references documents on delete cascade'
