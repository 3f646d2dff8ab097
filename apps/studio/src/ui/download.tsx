import { Button, Menu } from '@mantine/core'
import { IconDownload } from '@tabler/icons-react'
import { notifyProblem } from './problems.tsx'
import { useCommonText } from './strings.ts'

/** Hands content to the browser as a downloaded file. */
export function saveFile(name: string, content: BlobPart) {
  // Without a byte order mark, Excel reads Chinese and Greek letters as the system's old encoding.
  const href = URL.createObjectURL(new Blob(name.endsWith('.csv') ? ['\ufeff', content] : [content]))
  Object.assign(document.createElement('a'), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

interface Props {
  /** What is downloaded: the file's name without its extension. */
  name: string
  files: readonly { label: string; extension: string; make(): BlobPart | Promise<BlobPart> }[]
}

/** A small button that offers one thing in several formats. */
export function DownloadMenu({ name, files }: Props) {
  const common = useCommonText()
  async function save({ extension, make }: Props['files'][number]) {
    saveFile(`${name}.${extension}`, await make())
  }
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button
          variant="subtle"
          color="gray"
          size="compact-xs"
          flex="none"
          leftSection={<IconDownload size={14} />}
          aria-label={common('downloadNamed', { name })}
        >
          {common('download')}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {files.map(file => (
          <Menu.Item key={file.extension} onClick={() => save(file).catch(notifyProblem)}>
            {file.label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  )
}
