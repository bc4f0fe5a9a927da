-- Makes the database, and a role and schema for each service. Run it with psql 15 or later, as an
-- administrator who may create roles and databases, with the four passwords in the environment.
\set ON_ERROR_STOP on
\getenv ticket TICKET_DATABASE_PASSWORD
\getenv order ORDER_DATABASE_PASSWORD
\getenv pay PAY_DATABASE_PASSWORD
\getenv user USER_DATABASE_PASSWORD

BEGIN;
CREATE ROLE railhead_ticket LOGIN PASSWORD :'ticket';
CREATE ROLE railhead_order LOGIN PASSWORD :'order';
CREATE ROLE railhead_pay LOGIN PASSWORD :'pay';
CREATE ROLE railhead_user LOGIN PASSWORD :'user';
-- A managed server's administrator is no superuser, and can give a schema only to a role of its own.
GRANT railhead_ticket, railhead_order, railhead_pay, railhead_user TO CURRENT_USER;
COMMIT;

CREATE DATABASE railhead TEMPLATE template0 ENCODING 'UTF8' LOCALE 'C';
\connect railhead
REVOKE ALL ON DATABASE railhead FROM PUBLIC;
CREATE EXTENSION btree_gist SCHEMA public;

SELECT format('GRANT CONNECT, CREATE, TEMPORARY ON DATABASE railhead TO %I', role),
       format('CREATE SCHEMA %I AUTHORIZATION %I', service, role),
       format('ALTER ROLE %I SET search_path = %I, public', role, service)
FROM unnest(ARRAY['ticket', 'order', 'pay', 'user']) AS service, concat('railhead_', service) AS role
\gexec
