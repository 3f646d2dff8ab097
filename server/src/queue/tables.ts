export const queueMigration = ['alter table documents add column "rankedFor" text']
