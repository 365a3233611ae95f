/* As MySQL 9.6 and Postgres 15 printed them, with the dump's comments left out. */

export const MYSQL_STOCK = `CREATE TABLE \`stock\` (
  \`shop_id\` int NOT NULL,
  \`sku\` varchar(24) COLLATE utf8mb4_unicode_ci NOT NULL COMMENT 'article; it''s ''x'' (a',
  \`seq\` bigint unsigned NOT NULL AUTO_INCREMENT,
  \`state\` enum('a','b,c') COLLATE utf8mb4_unicode_ci DEFAULT 'a',
  \`n\` decimal(12,2) DEFAULT '0.00',
  \`total\` decimal(14,2) GENERATED ALWAYS AS ((\`n\` * 2)) STORED,
  \`at\` timestamp(3) NULL DEFAULT CURRENT_TIMESTAMP(3) ON UPDATE CURRENT_TIMESTAMP(3),
  PRIMARY KEY (\`shop_id\`,\`sku\`),
  UNIQUE KEY \`by_seq\` (\`seq\`),
  KEY \`by_at\` (\`at\` DESC,\`sku\`(8)),
  KEY \`f\` (((\`n\` + 1))),
  CONSTRAINT \`c\` CHECK ((\`n\` >= 0))
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_unicode_ci COMMENT='Lager'`;

export const POSTGRES_DUMP = `SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
CREATE SCHEMA app;
CREATE FUNCTION app.f() RETURNS integer
    LANGUAGE sql
    AS $$ select 1; $$;
CREATE TABLE app."Order" (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    n bigint NOT NULL,
    code character varying(20) NOT NULL COLLATE pg_catalog."C",
    tags text[] DEFAULT '{}'::text[],
    at timestamp(3) with time zone DEFAULT now(),
    amount double precision,
    CONSTRAINT "Order_amount_check" CHECK ((amount > (0)::double precision))
);
ALTER TABLE app."Order" OWNER TO postgres;
CREATE TABLE app.stock (
    shop smallint NOT NULL,
    sku bigint NOT NULL,
    name text
);
COMMENT ON TABLE app.stock IS 'a; b';
ALTER TABLE ONLY app."Order" ALTER COLUMN n SET DEFAULT nextval('app."Order_n_seq"'::regclass);
ALTER TABLE ONLY app."Order"
    ADD CONSTRAINT "Order_n_key" UNIQUE (n);
ALTER TABLE ONLY app."Order"
    ADD CONSTRAINT "Order_pkey" PRIMARY KEY (id);
ALTER TABLE ONLY app.stock
    ADD CONSTRAINT stock_pkey PRIMARY KEY (shop, sku);
CREATE INDEX stock_lower_idx ON app.stock USING btree (lower(name));
CREATE UNIQUE INDEX stock_sku_idx ON app.stock USING btree (sku) WHERE (name IS NOT NULL);
`;

export const POSTGRES_FIGURES = ` table_name | key_column | key_type | key_collation | min_key | max_key | row_estimate 
------------+------------+----------+---------------+---------+---------+--------------
 app.stock  | shop       | smallint |               |       0 |       4 |       100000
(1 row)
`;

export const SPLITTER_QUERY =
  "SELECT MAX(`sku`) FROM (SELECT `sku` FROM `shop`.`stock` WHERE `sku` >= 's17' ORDER BY `sku` ASC LIMIT 4000) AS T";

export function traceOf(error, frame) {
  return `${error}\n\tat java.base/java.util.Arrays.copyOf(Arrays.java:3745)\n\tat org.apache.flink.cdc.connectors.${frame}(Some.java:12)\n\tat java.base/java.lang.Thread.run(Thread.java:829)\n`;
}

export const HEAP_TRACE = traceOf(
  'java.lang.OutOfMemoryError: Java heap space',
  'mysql.debezium.task.MySqlSnapshotSplitReadTask.createDataEventsForTable',
);
