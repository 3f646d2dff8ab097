import { buildIfStale, installIfNeeded } from './checkout.js'

installIfNeeded()
buildIfStale()
