import { expose } from 'comlink';
import { Door } from './door';

expose(Door);
