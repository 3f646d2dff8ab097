export { problemOf as problemFrom } from '#messages'
