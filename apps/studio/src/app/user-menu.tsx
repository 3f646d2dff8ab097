import { Avatar, Menu, type MenuProps, UnstyledButton, useMantineColorScheme } from '@mantine/core'
import { IconCheck, IconLogout, IconUserCircle, IconUsers } from '@tabler/icons-react'
import { Link } from '@tanstack/react-router'
import type { Language } from '#messages'
import { api } from '../api/client.ts'
import { restartAt, useUser } from '../api/session.ts'
import { languages, setLanguage, useLanguage } from '../i18n/language.ts'
import { notifyProblem } from '../ui/problems.tsx'
import classes from './layout.module.css'
import { useText } from './strings.ts'

function Option({ chosen, ...props }: { chosen: boolean; onClick(): void; children: string; lang?: string }) {
  return <Menu.Item aria-current={chosen} leftSection={<IconCheck size={16} opacity={Number(chosen)} />} {...props} />
}

const signOut = () => api.session.signOut().then(() => restartAt('/'), notifyProblem)

export function UserMenu({ position }: Pick<MenuProps, 'position'>) {
  const t = useText()
  const user = useUser()
  const language = useLanguage()
  const { colorScheme, setColorScheme } = useMantineColorScheme()
  return (
    <Menu position={position} width={200} shadow="md" withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <UnstyledButton className={classes.item} aria-label={t('accountMenu', { name: user.name })}>
          <Avatar size={26} color="brand" mx={-3} aria-hidden>
            {[...user.name][0]?.toUpperCase()}
          </Avatar>
          <span className={classes.text}>{user.name}</span>
        </UnstyledButton>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>{t('language')}</Menu.Label>
        {Object.entries(languages).map(([code, { name, tag }]) => (
          <Option key={code} lang={tag} chosen={code === language} onClick={() => setLanguage(code as Language)}>
            {name}
          </Option>
        ))}
        <Menu.Label>{t('appearance')}</Menu.Label>
        {(['auto', 'light', 'dark'] as const).map(scheme => (
          <Option key={scheme} chosen={scheme === colorScheme} onClick={() => setColorScheme(scheme)}>
            {t(scheme)}
          </Option>
        ))}
        <Menu.Divider />
        <Menu.Item component={Link} to="/account" leftSection={<IconUserCircle size={16} />}>
          {t('account')}
        </Menu.Item>
        {user.admin && (
          <Menu.Item component={Link} to="/accounts" leftSection={<IconUsers size={16} />}>
            {t('accounts')}
          </Menu.Item>
        )}
        <Menu.Item onClick={signOut} leftSection={<IconLogout size={16} />}>
          {t('signOut')}
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  )
}
