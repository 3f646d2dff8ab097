import { Button, Menu } from '@mantine/core'
import { IconDownload } from '@tabler/icons-react'

/** A button that offers files which the server writes. */
export function LinkMenu({ label, files }: { label: string; files: readonly { label: string; address: string }[] }) {
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button variant="default" leftSection={<IconDownload size={16} />}>
          {label}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {files.map(file => (
          <Menu.Item key={file.address} component="a" href={file.address} download>
            {file.label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  )
}
