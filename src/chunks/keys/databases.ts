/** `other` is for a log, which only tells MySQL from the rest. */
export type Database = 'mysql' | 'postgres' | 'sqlserver' | 'oracle' | 'db2' | 'other';

interface DatabaseFacts {
  readonly label: string;
  /** What makes its estimate of the rows current. */
  readonly analyse: string;
  /** Where the splitter takes that estimate from. */
  readonly rowsFrom: string;
}

export const DATABASES: Readonly<Record<Database, DatabaseFacts>> = {
  mysql: { label: 'MySQL', analyse: 'Run “ANALYZE TABLE”', rowsFrom: 'SHOW TABLE STATUS' },
  postgres: { label: 'Postgres', analyse: 'Run “ANALYZE”', rowsFrom: 'pg_class.reltuples' },
  sqlserver: { label: 'SQL Server', analyse: 'Check its count', rowsFrom: 'sys.dm_db_partition_stats' },
  oracle: { label: 'Oracle', analyse: 'Gather the table’s statistics', rowsFrom: 'all_tables.NUM_ROWS' },
  db2: { label: 'Db2', analyse: 'Run “RUNSTATS”', rowsFrom: 'the catalog' },
  other: { label: 'the database', analyse: 'Refresh the table’s statistics', rowsFrom: 'the catalog' },
};
