/** The hosted service lists its tables apart from their data. Any other server does both in one place. */
export const HOSTED_ENDPOINT = 'bigtable.googleapis.com:443';
export const HOSTED_ADMIN_ENDPOINT = 'bigtableadmin.googleapis.com:443';
